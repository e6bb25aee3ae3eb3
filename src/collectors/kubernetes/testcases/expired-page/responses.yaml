# Simulated. Half a list must fail the poll, or the other nodes would count as missing.
- request: GET /api/v1/nodes?continue=old
  status: 410
  body: { kind: Status, reason: Expired, metadata: { continue: inconsistent } }

- request: GET /api/v1/nodes
  body:
    kind: NodeList
    metadata: { continue: old }
    items:
      - metadata: { name: a }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [{ type: Ready, status: "True" }]
