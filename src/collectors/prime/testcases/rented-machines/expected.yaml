rows:
  - replica_id: p-spot
    node_hostname: finetune
    gpu: H100 80GB SXM
    gpu_count: 2
    state: up
    provider: verda
    market: spot
    price_per_hour: 4.5
  - { replica_id: p-cpu, state: up, gpu: null, gpu_count: 0 }
  - { replica_id: p-installing, state: starting, market: on_demand }
  - { replica_id: p-broken, state: down, status_reason: installation failed }
  - { replica_id: p-stopped, state: stopped, price_per_hour: null }
  - { replica_id: p-error, state: down, price_per_hour: null, provider: prime }
