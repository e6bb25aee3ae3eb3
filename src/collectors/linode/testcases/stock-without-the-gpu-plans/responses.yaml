- request: GET /v4/linode/types
  body:
    page: 1
    pages: 1
    results: 1
    data:
      - { id: g1-gpu-rtx6000-1, class: gpu, gpus: 1, price: { hourly: 1.5 }, region_prices: [] }

- request: GET /v4/regions/availability
  body:
    page: 1
    pages: 1
    results: 1
    data:
      - { plan: g7-premium-2, region: us-east, available: true }
