# Simulated. All of these nodes are Ready, which says nothing of their GPUs.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata: { name: unhealthy, creationTimestamp: &old "2025-01-01T00:00:00Z" }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "7" }
          conditions: [&ready { type: Ready, status: "True" }]
      - metadata: { name: plugin-just-died, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "0" }
          conditions: [*ready]
      - metadata:
          name: plugin-long-dead
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
            nvidia.com/gpu.count: "8"
        status:
          capacity: { nvidia.com/gpu: "0" }
          allocatable: { nvidia.com/gpu: "0" }
          conditions: [*ready]
      # After a restart, both the plugin and the label count only what is left.
      - metadata:
          name: seven-of-seven
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
            nvidia.com/gpu.count: "7"
            node.kubernetes.io/instance-type: p5.48xlarge
        status:
          capacity: { nvidia.com/gpu: "7" }
          allocatable: { nvidia.com/gpu: "7" }
          conditions: [*ready]
      - metadata:
          name: offers-none
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
            nvidia.com/gpu.count: "8"
        status:
          conditions: [*ready]
      - metadata:
          name: wrongly-marked
          creationTimestamp: *old
          labels: { nvidia.com/gpu.present: "true" }
        status:
          conditions: [*ready]
      - metadata:
          name: other-plugin
          creationTimestamp: *old
          labels: { node.kubernetes.io/instance-type: p5.48xlarge }
        status:
          capacity: { volcano.sh/vgpu-number: "80" }
          allocatable: { volcano.sh/vgpu-number: "80" }
          conditions: [*ready]
      # These were made a moment ago.
      - metadata:
          name: awaits-its-driver
          creationTimestamp: "2999-01-01T00:00:00Z"
          labels:
            node.kubernetes.io/instance-type: p5.48xlarge
        status:
          conditions: [*ready]
      - metadata:
          name: awaits-its-plugin
          creationTimestamp: "2999-01-01T00:00:00Z"
          labels:
            node.kubernetes.io/instance-type: p5.48xlarge
        status:
          capacity: { nvidia.com/gpu: "0" }
          allocatable: { nvidia.com/gpu: "0" }
          conditions: [*ready]
- request: GET /apis/resource.k8s.io/v1/resourceslices
  body: { kind: ResourceSliceList, items: [] }

- { request: GET /api/v1/pods, status: 403 }
