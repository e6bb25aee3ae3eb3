- request: GET /api/executors
  body:
    - &machine
      id: machine-1
      machine_name: NVIDIA H100 80GB HBM3
      price_per_gpu: 2.0003000000000001
      gpu_count: 8
      available_gpu_count: 8
      min_gpu_count_for_rental: null
      tier: secure
    - { <<: *machine, id: machine-2 }
    - { <<: *machine, id: new-tier, tier: reserved }
    - { <<: *machine, id: no-stock, available_gpu_count: null }
