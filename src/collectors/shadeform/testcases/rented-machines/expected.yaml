rows:
  - replica_id: s-active
    node_id: "4711"
    node_hostname: renderer
    gpu: H100 80GB PCIe
    gpu_count: 2
    state: up
    provider: hyperstack
    price_per_hour: 3.8
  - { replica_id: s-error, state: down, status_reason: null }
  - { replica_id: s-pending, state: starting, price_per_hour: null }
  - { replica_id: s-spot, market: spot, price_per_hour: null }
  - { replica_id: s-cpu, gpu: null, gpu_count: 0 }
