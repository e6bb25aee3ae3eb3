# Simulated. Time-slicing, MPS, MIG and partitions multiply the devices, but not the GPUs.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata:
          name: time-sliced
          creationTimestamp: &old "2025-01-01T00:00:00Z"
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3-SHARED
            nvidia.com/gpu.count: "8"
            nvidia.com/gpu.replicas: "10"
        status:
          capacity: { nvidia.com/gpu: "80" }
          allocatable: { nvidia.com/gpu: "80" }
          conditions: [&ready { type: Ready, status: "True" }]
      - metadata:
          name: renamed
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
            nvidia.com/gpu.count: "8"
            nvidia.com/gpu.replicas: "125"
        status:
          capacity: { nvidia.com/gpu: "0", nvidia.com/gpu.shared: "1k" }
          allocatable: { nvidia.com/gpu: "0", nvidia.com/gpu.shared: "1k" }
          conditions: [*ready]
      - metadata:
          name: gke-shared
          creationTimestamp: *old
          labels:
            cloud.google.com/gke-accelerator: nvidia-l4
            cloud.google.com/gke-max-shared-clients-per-gpu: "4"
        status: &healthy
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [*ready]
      - metadata:
          name: shared-unhealthy
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3-SHARED
            nvidia.com/gpu.count: "8"
            nvidia.com/gpu.replicas: "10"
        status:
          capacity: { nvidia.com/gpu: "80" }
          allocatable: { nvidia.com/gpu: "70" }
          conditions: [*ready]
      - metadata:
          name: shared-missing
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3-SHARED
            nvidia.com/gpu.count: "8"
            nvidia.com/gpu.replicas: "10"
        status:
          capacity: { nvidia.com/gpu: "70" }
          allocatable: { nvidia.com/gpu: "70" }
          conditions: [*ready]
      # Under the strategy single, the label counts slices too.
      - metadata:
          name: mig-single
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: A100-SXM4-40GB-MIG-1g.5gb
            nvidia.com/gpu.count: "56"
        status:
          capacity: { nvidia.com/gpu: "56" }
          allocatable: { nvidia.com/gpu: "56" }
          conditions: [*ready]
      - metadata:
          name: mig-large-shared
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3-MIG-1g.20gb-SHARED
            nvidia.com/gpu.count: "32"
            nvidia.com/gpu.replicas: "2"
        status:
          capacity: { nvidia.com/gpu: "64" }
          allocatable: { nvidia.com/gpu: "64" }
          conditions: [*ready]
      - metadata:
          name: mig-size-unknown
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H200-MIG-1g.18gb
            nvidia.com/gpu.count: "56"
        status:
          capacity: { nvidia.com/gpu: "56" }
          allocatable: { nvidia.com/gpu: "56" }
          conditions: [*ready]
      - metadata:
          name: mig-mixed
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
            nvidia.com/gpu.count: "8"
        status:
          capacity: { nvidia.com/gpu: "6", nvidia.com/mig-1g.10gb: "14" }
          allocatable: { nvidia.com/gpu: "6", nvidia.com/mig-1g.10gb: "14" }
          conditions: [*ready]
      - metadata:
          name: mig-unhealthy
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
            nvidia.com/gpu.count: "8"
        status:
          capacity: { nvidia.com/gpu: "6", nvidia.com/mig-1g.10gb: "14" }
          allocatable: { nvidia.com/gpu: "6", nvidia.com/mig-1g.10gb: "7" }
          conditions: [*ready]
      - metadata:
          name: gke-mig
          creationTimestamp: *old
          labels:
            cloud.google.com/gke-gpu-partition-size: 1g.5gb
        status:
          capacity: { nvidia.com/gpu: "56" }
          allocatable: { nvidia.com/gpu: "56" }
          conditions: [*ready]
      - metadata:
          name: vgpu
          creationTimestamp: *old
          labels:
            nvidia.com/gpu.product: NVIDIA-A16-4Q
            nvidia.com/gpu.count: "1"
        status:
          capacity: { nvidia.com/gpu: "1" }
          allocatable: { nvidia.com/gpu: "1" }
          conditions: [*ready]
      - metadata:
          name: amd-partitions
          creationTimestamp: *old
          labels:
            beta.amd.com/gpu.device-id.74b5: "8"
        status:
          capacity: { amd.com/cpx_nps4: "64" }
          allocatable: { amd.com/cpx_nps4: "64" }
          conditions: [*ready]

- { request: GET /api/v1/pods, status: 403 }
