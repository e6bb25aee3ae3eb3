rows:
  - {
      provider: ovh,
      cloud_id: h100-500,
      gpu: H100 80GB,
      gpu_count: 2,
      market: list,
      price_per_hour: 5.7,
      currency: EUR,
      in_stock: null,
      country: null,
      disk_gb: 4100,
    }
  - { cloud_id: by-the-minute, price_per_hour: null }
