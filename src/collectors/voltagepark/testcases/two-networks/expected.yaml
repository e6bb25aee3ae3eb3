rows:
  - {
      provider: voltagepark,
      cloud_id: site-a,
      gpu: H100 80GB SXM,
      interconnect_type: Ethernet,
      price_per_hour: 16.8,
      currency: USD,
      in_stock: true,
    }
  - { cloud_id: site-a, interconnect_type: InfiniBand, price_per_hour: 21, in_stock: false }
  - { cloud_id: site-b, interconnect_type: Ethernet, in_stock: false }
