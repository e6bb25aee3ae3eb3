rows:
  - replica_id: i-up
    node_hostname: trainer-1
    region: us-east-1
    gpu: H100 80GB SXM
    gpu_count: 8
    state: up
    provider: aws
    market: on_demand
    price_per_hour: 55.04
    reports_faults: true
    details: { instance_type: p5.48xlarge, zone: us-east-1a, is_list_price: true }
  - { replica_id: i-impaired, state: down, status_reason: system check failed, market: spot, price_per_hour: 21.25 }
  - { replica_id: i-preempted, state: down, is_preempted: true, status_reason: preempted, price_per_hour: null }
  - { replica_id: i-ended, state: stopped, is_preempted: false, price_per_hour: null }
  - { replica_id: i-block, state: starting, market: reserved, price_per_hour: null }
  - { replica_id: i-windows, state: unknown, price_per_hour: null }
  - { replica_id: i-new-type, state: starting, gpu: null, gpu_count: null, price_per_hour: null }
