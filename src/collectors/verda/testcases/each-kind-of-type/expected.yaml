rows:
  - provider: verda
    cloud_id: 2B300.60V
    gpu: B300 288GB SXM
    gpu_count: 2
    market: on_demand
    region: FIN-03
    country: FI
    price_per_hour: 18.5
    price_per_gpu_hour: 9.25
    currency: USD
    in_stock: true
    vcpus: 60
    memory_gb: 550
    disk_gb: null
    details: { p2p: 1.8 TB/s, confidential_computing: false, has_location_prices: true }
    identity: '{"gpu":"B300SXM6268GB","gpuCount":2,"id":"2B300.60V","location":"FIN-03","market":"on_demand"}'
  - { cloud_id: 2B300.60V, market: on_demand, region: ICE-01, country: IS, in_stock: true }
  - {
      gpu: B300 288GB SXM,
      region: null,
      price_per_hour: 19.4,
      in_stock: false,
      details: { confidential_computing: true },
    }
  - {
      gpu: RTX 6000 Ada 48GB PCIe,
      market: on_demand,
      price_per_hour: 0.803,
      currency: EUR,
      disk_gb: 100,
      in_stock: false,
    }
  - { cloud_id: 2B300.60V, market: spot, region: null, price_per_hour: 9.248, in_stock: false }
  - { gpu: RTX 6000 Ada 48GB PCIe, market: spot, region: FIN-03, price_per_hour: 0.2811, in_stock: true }
rejected: ['"1RTX6000ADA.20V" has no usable price_per_hour']
