- request: GET /api/executors
  body:
    - id: machine-1
      machine_name: NVIDIA H100 80GB HBM3
      price_per_hour: 16
      gpu_count: 8
      available_gpu_count: 8
      min_gpu_count_for_rental: null
      tier: secure
