# Simulated. A page may be empty, and each must be asked for with the same selector.
- request: GET /api/v1/nodes?labelSelector=pool%3Dh100&continue=third
  body:
    kind: NodeList
    metadata: { continue: "" }
    items:
      - metadata: { name: b }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [{ type: Ready, status: "True" }]

- request: GET /api/v1/nodes?labelSelector=pool%3Dh100&continue=sec%2Bond
  body: { kind: NodeList, metadata: { continue: third }, items: [] }

- request: GET /api/v1/nodes?labelSelector=pool%3Dh100&limit=50
  request_headers: { authorization: Bearer test-api-key }
  body:
    kind: NodeList
    metadata: { continue: sec+ond }
    items:
      - metadata: { name: a }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [{ type: Ready, status: "True" }]

- { request: GET /api/v1/pods, status: 403 }
