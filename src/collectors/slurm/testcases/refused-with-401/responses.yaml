- request: GET /openapi/v3
  status: 401
  body: Authentication failure
