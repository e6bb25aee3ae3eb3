- request: GET /api/v1/instance-types
  body: { data: {} }
