- request: GET /v1/core/flavors
  body:
    status: true
    data:
      - flavors: [{ name: n3-L40x1, region_name: US-1, gpu: L40, gpu_count: 1, stock_available: true }]

- request: GET /v1/pricebook
  body: []
