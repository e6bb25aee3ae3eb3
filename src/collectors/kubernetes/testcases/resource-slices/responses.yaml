# Simulated. This cluster serves only v1beta1, and its list has two pages.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata: { name: unlabelled }
        status: &ready { conditions: [{ type: Ready, status: "True" }] }
      - { metadata: { name: sliced }, status: *ready }
      - { metadata: { name: tainted, creationTimestamp: &old "2025-01-01T00:00:00Z" }, status: *ready }
      - { metadata: { name: republished }, status: *ready }
      - { metadata: { name: amd }, status: *ready }
      - { metadata: { name: no-gpus }, status: *ready }
      - metadata:
          name: driver-never-started
          creationTimestamp: *old
          labels: { cloud.google.com/gke-gpu-dra-driver: "true" }
        status: *ready
- { request: GET /apis/resource.k8s.io/v1/resourceslices, status: 404, body: {} }
- { request: GET /apis/resource.k8s.io/v1beta2/resourceslices, status: 404, body: {} }
- request: GET /apis/resource.k8s.io/v1beta1/resourceslices?continue=more
  body:
    kind: ResourceSliceList
    items:
      - spec:
          driver: gpu.nvidia.com
          nodeName: republished
          pool: { name: republished, generation: 1, resourceSliceCount: 1 }
          devices: [{ name: gpu-0 }, { name: gpu-1 }]
      - spec:
          driver: gpu.amd.com
          nodeName: amd
          devices:
            - {
                name: gpu-0-128,
                basic: &first { attributes: { resource.kubernetes.io/pciBusID: { string: "0000:19:00.0" } } },
              }
            - { name: gpu-1-129, basic: *first }
      - spec: { driver: compute-domain.nvidia.com, nodeName: no-gpus, devices: [{ name: channel-0 }] }
- request: GET /apis/resource.k8s.io/v1beta1/resourceslices
  body:
    kind: ResourceSliceList
    metadata: { continue: more }
    items:
      - spec:
          driver: gpu.nvidia.com
          nodeName: unlabelled
          devices:
            - name: gpu-0
              basic:
                attributes: { productName: { string: NVIDIA H100 80GB HBM3 } }
                taints: [{ key: gpu.nvidia.com/xid, value: "13", effect: None }]
            - name: gpu-1
      # The first GPU is listed whole, as a slice and for a VM. The second is listed only as slices.
      - spec:
          driver: gpu.nvidia.com
          nodeName: sliced
          devices:
            - { name: a, basic: { attributes: { uuid: { string: GPU-0 }, pcieBusID: { string: "01" } } } }
            - { name: b, basic: { attributes: { uuid: { string: MIG-0 }, parentUUID: { string: GPU-0 } } } }
            - { name: c, basic: { attributes: { uuid: { string: vfio-0 }, pcieBusID: { string: "01" } } } }
            - { name: d, basic: { attributes: { uuid: { string: MIG-1 }, parentUUID: { string: GPU-1 } } } }
            - { name: e, basic: { attributes: { uuid: { string: MIG-2 }, parentUUID: { string: GPU-1 } } } }
      - spec:
          driver: gpu.nvidia.com
          nodeName: tainted
          devices:
            - { name: gpu-0, basic: { taints: [{ key: gpu.nvidia.com/gpu-lost, effect: NoSchedule }] } }
            - { name: gpu-1 }
      - spec:
          driver: gpu.nvidia.com
          nodeName: republished
          pool: { name: republished, generation: 2, resourceSliceCount: 1 }
          devices: [{ name: gpu-0 }]

- { request: GET /api/v1/pods, status: 403 }
