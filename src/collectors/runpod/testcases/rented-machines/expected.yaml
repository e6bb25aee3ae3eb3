rows:
  - replica_id: r-running
    region: US-KS-2
    gpu: RTX 4090 24GB PCIe
    gpu_count: 2
    state: up
    provider: runpod
    market: community
    price_per_hour: 0.68
  - { replica_id: r-exited, state: stopped, market: on_demand, price_per_hour: null }
  - { replica_id: r-cpu, state: starting, gpu: null, gpu_count: 0, price_per_hour: 0.06 }
  - { replica_id: r-error, state: down, price_per_hour: null }
