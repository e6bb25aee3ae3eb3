- request: GET /api/v1/instances
  body: { data: [] }
