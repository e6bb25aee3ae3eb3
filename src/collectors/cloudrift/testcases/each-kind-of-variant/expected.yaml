rows:
  - {
      provider: cloudrift,
      cloud_id: pro.2,
      gpu: RTX PRO 6000 96GB PCIe,
      price_per_hour: 2.705,
      currency: USD,
      region: ustx9_a01,
      country: US,
      in_stock: true,
      memory_gb: 128,
    }
  - { cloud_id: pro.2, country: KR, in_stock: false }
  - { cloud_id: pro.8, region: null, country: null, price_per_hour: 10.82, in_stock: false }
  - { cloud_id: perhaps-in-dollars.1, gpu: A100 80GB SXM, country: IT, price_per_hour: null, in_stock: false }
  - { cloud_id: slice.1, gpu: A100 SXM slice 1g.10gb, price_per_hour: 0.2 }
