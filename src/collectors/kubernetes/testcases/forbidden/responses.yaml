# Simulated.
- request: GET /api/v1/nodes
  status: 403
  body: { kind: Status, message: "nodes is forbidden for test-api-key" }
