- request: GET /v1/instances/types
  body: { instance_types: [] }
