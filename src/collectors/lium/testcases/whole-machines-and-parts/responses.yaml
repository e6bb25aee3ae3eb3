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
      pending_price_per_hour: 99
      price_change_effective_date: must-not-leak
      location: { country: Finland, country_code: FI, city: Helsinki, ip: must-not-leak }
      specs: { cpu: { count: 128 }, ram: { total: 1056000000 }, gpu: { utilization: must-not-leak } }
      executor_ip_address: must-not-leak
      miner_hotkey: must-not-leak
      uptime_in_minutes: must-not-leak
      reliability_score: must-not-leak
    - { <<: *machine, id: split, available_gpu_count: 3, min_gpu_count_for_rental: 2 }
    - { <<: *machine, id: rented, available_gpu_count: 0 }
    - { <<: *machine, id: spot, machine_name: NVIDIA B300 SXM6 AC, tier: spot, price_per_gpu: 5 }
