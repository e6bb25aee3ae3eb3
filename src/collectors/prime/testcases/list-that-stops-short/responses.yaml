- request: GET /api/v1/availability/gpus?page=1
  body:
    totalCount: 2
    items: [{ cloudId: c, provider: acme, gpuType: L4_24GB, gpuCount: 1, prices: { onDemand: 1, currency: USD } }]

- request: GET /api/v1/availability/gpus?page=2
  body: { totalCount: 0, items: [] }
