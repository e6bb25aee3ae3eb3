# One version of the reference describes this shape, which the API does not send.
- request: GET /api/v1/instance-types
  body: { data: { types: [{ name: gpu_1x_a10, price_cents_per_hour: 75 }] } }
