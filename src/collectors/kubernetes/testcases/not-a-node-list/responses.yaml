# Simulated. Some other API's empty list must not remove every node.
- request: GET /api/v1/nodes
  body: { items: [] }
