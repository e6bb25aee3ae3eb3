rows:
  - identity: '{"gpus":1,"id":"vcg-l40s-16c-180g-48vram","market":"on_demand","region":"ewr"}'
    provider: vultr
    gpu: L40S 48GB PCIe
    gpu_count: 1
    price_per_hour: 1.7
    currency: USD
    country: US
    in_stock: true
    vcpus: 16
    memory_gb: 180
    disk_gb: 1200
  - { gpu_model: L40S, market: on_demand, region: fra, country: DE, price_per_hour: 1.9, in_stock: false }
  - {
      gpu: B200 180GB SXM,
      market: spot,
      region: fra,
      price_per_gpu_hour: 3.5,
      in_stock: true,
      vcpus: 256,
      disk_gb: null,
    }
  - identity: '{"gpus":8,"id":"vbm-112c-2048gb-8-h100-gpu","market":"on_demand"}'
    gpu: H100 80GB
    region: null
    price_per_gpu_hour: 3
    in_stock: false
  - { gpu: H100 80GB, market: spot, region: null, price_per_hour: 18, in_stock: false }
