rows:
  - {
      provider: massedcompute,
      gpu: H200 141GB NVL,
      gpu_count: 4,
      market: on_demand,
      price_per_hour: 14,
      currency: USD,
      region: us-west-8,
      country: US,
      in_stock: true,
      vcpus: 60,
    }
  - { region: us-west-9, in_stock: true }
  - { gpu: L40 48GB PCIe, gpu_count: 2, market: spot, price_per_gpu_hour: 0.7, region: null, in_stock: false }
rejected: [gpu_count]
