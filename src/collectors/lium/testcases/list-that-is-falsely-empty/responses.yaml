- request: GET /api/executors
  body: []
