- request: GET /v2/sizes
  body:
    sizes: [{ slug: s-2vcpu-4gb, price_hourly: 0.03571, regions: [nyc3], available: true }]
    meta: { total: 1 }
