rows:
  - replica_id: m-active
    node_id: m-active
    node_hostname: head-1
    region: us-west-1
    gpu: H100 80GB SXM
    gpu_count: 8
    state: up
    provider: lambda
    market: on_demand
    price_per_hour: 23.92
    currency: USD
    reports_faults: true
    details: { instance_type: gpu_8x_h100_sxm5, is_list_price: true }
  - { replica_id: m-booting, state: starting, node_hostname: trainer }
  - { replica_id: m-unhealthy, state: down, is_preempted: false, price_per_hour: 23.92, node_hostname: null }
  - { replica_id: m-preempted, state: down, is_preempted: true, status_reason: preempted, price_per_hour: null }
  - { replica_id: m-ended, state: stopped, price_per_hour: null, currency: null }
  - { replica_id: m-reserved, market: reserved, price_per_hour: null }
  - { replica_id: m-new-word, state: unknown }
  - { replica_id: m-cpu, gpu: null, gpu_count: 0, price_per_hour: 0.2 }
