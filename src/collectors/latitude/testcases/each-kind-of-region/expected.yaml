rows:
  - {
      provider: latitude,
      cloud_id: g9-b300,
      gpu: B300 288GB SXM,
      price_per_gpu_hour: 12.5,
      currency: USD,
      country: US,
      stock: low,
      details: { sites_in_stock: [DAL] },
    }
  - { country: GB, price_per_hour: null, in_stock: false }
  - { cloud_id: g9-h100, gpu: H100 80GB, region: Atlantis, country: null, price_per_hour: 3.1 }
rejected: [stock]
