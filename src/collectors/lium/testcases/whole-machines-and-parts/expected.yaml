rows:
  - identity: '{"country":"FI","gpus":8,"id":"machine-1","machine_name":"NVIDIA H100 80GB HBM3","tier":"secure"}'
    provider: lium
    gpu: H100 80GB SXM
    gpu_count: 8
    price_per_hour: 16.0024
    price_per_gpu_hour: 2.0003
    currency: USD
    market: on_demand
    in_stock: true
    country: FI
    vcpus: 128
    memory_gb: null
    details: { city: Helsinki, gpus_in_machine: 8 }
  - { cloud_id: split, gpu_count: 2, price_per_hour: 4.0006, in_stock: true, vcpus: null }
  - { cloud_id: split, gpu_count: 8, in_stock: false }
  - { cloud_id: rented, in_stock: false }
  - { gpu: B300 288GB SXM, market: spot, price_per_hour: 40 }
