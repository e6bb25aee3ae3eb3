rows:
  - {
      provider: cudo,
      cloud_id: big-h100,
      gpu: H100 80GB SXM,
      price_per_hour: 16.4,
      currency: USD,
      country: SE,
      interconnect_type: InfiniBand,
      in_stock: true,
    }
  - { cloud_id: big-nvl, gpu: H100 94GB NVL, country: GB, interconnect_type: Ethernet, in_stock: false }
