# Simulated. The settings win over the labels and the built-in conditions.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata:
          name: fine
          creationTimestamp: &old "2025-01-01T00:00:00Z"
          labels:
            gpu.nvidia.com/class: H200
        status: &healthy
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [&ready { type: Ready, status: "True" }]
      - metadata: { name: short, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "7" }
          allocatable: { nvidia.com/gpu: "7" }
          conditions: [*ready]
      - metadata:
          name: never-had-a-plugin
          creationTimestamp: *old
          labels:
            gpu.nvidia.com/class: H200
        status:
          conditions: [*ready]
      - metadata: { name: own-true, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: example.com/LinkFlapping, status: "True" }
      - metadata: { name: own-false, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: FabricReady, status: "False" }
      - metadata: { name: ignored, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: NebiusGPUError, status: "True" }
- request: GET /apis/resource.k8s.io/v1/resourceslices
  body: { kind: ResourceSliceList, items: [] }

- { request: GET /api/v1/pods, status: 403 }
