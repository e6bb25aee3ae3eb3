rows:
  - {
      provider: jarvislabs,
      cloud_id: RTX-PRO6000-vm,
      gpu: RTX PRO 6000 96GB PCIe,
      gpu_count: 1,
      market: on_demand,
      price_per_hour: 180,
      currency: INR,
      country: IN,
      in_stock: true,
    }
  - { market: spot, price_per_hour: 95.5, in_stock: false }
  - { market: list_reserved, prepaid_hours: 730, price_per_hour: 175, in_stock: null }
  - { market: list_reserved, prepaid_hours: 8760, price_per_hour: 160 }
  - { cloud_id: A100-container, gpu: A100 40GB, market: spot }
  - { cloud_id: H200, market: on_demand, country: null, in_stock: false }
