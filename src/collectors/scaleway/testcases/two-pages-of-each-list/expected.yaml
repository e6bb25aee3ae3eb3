rows:
  - identity: '{"gpu":8,"gpu_name":"L4","type":"L4-8-24G","zone":"fr-par-2"}'
    provider: scaleway
    gpu: L4 24GB PCIe
    gpu_count: 8
    price_per_hour: 6.4
    price_per_gpu_hour: 0.8
    currency: EUR
    market: on_demand
    in_stock: false
    region: fr-par-2
    country: FR
    vcpus: 64
    memory_gb: 384
    disk_gb: null
  - { gpu: H100 80GB SXM, gpu_count: 2, price_per_gpu_hour: 3, stock: scarce, in_stock: true, disk_gb: 3200 }
  - { cloud_id: RENDER-S, gpu: P100 16GB, stock: available }
  - { cloud_id: H100-MIG, gpu_model: H100 slice, gpu_memory_gb: 10 }
