# Simulated. A node that cannot be read is neither down nor gone.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata: { name: fine, creationTimestamp: &old "2025-01-01T00:00:00Z" }
        status: &healthy
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [&ready { type: Ready, status: "True" }]
      - metadata: { name: "", creationTimestamp: *old }
        status: *healthy
      - metadata: { name: garbled, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "many" }
          conditions: [*ready]

- { request: GET /api/v1/pods, status: 403 }
