# Simulated. Without replicas_wanted, a pool with no nodes is stopped, not down.
- request: GET /api/v1/nodes
  body: { kind: NodeList, items: [] }
