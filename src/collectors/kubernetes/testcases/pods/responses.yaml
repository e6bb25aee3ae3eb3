# Simulated. Each node is named for what its pods show.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata: { name: empty }
        status: &eight
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: &ready [{ type: Ready, status: "True" }]
      - { metadata: { name: phases }, status: *eight }
      - { metadata: { name: init-containers }, status: *eight }
      - { metadata: { name: sidecar }, status: *eight }
      - { metadata: { name: garbled }, status: *eight }
      - { metadata: { name: other-claims }, status: *eight }
      - metadata: { name: shares, labels: { nvidia.com/gpu.count: "8", nvidia.com/gpu.replicas: "10" } }
        status:
          &eighty { capacity: { nvidia.com/gpu: "80" }, allocatable: { nvidia.com/gpu: "80" }, conditions: *ready }
      - { metadata: { name: shares-of-unknown-cards }, status: *eighty }
      - metadata: { name: slices, labels: { nvidia.com/gpu.count: "4" } }
        status:
          capacity: &mixed { nvidia.com/gpu: "2", nvidia.com/mig-3g.40gb: "2", nvidia.com/mig-1g.10gb: "8" }
          allocatable: *mixed
          conditions: *ready
      - metadata: { name: other-plugin, labels: { nvidia.com/gpu.count: "8" } }
        status: { capacity: &other { volcano.sh/vgpu-number: "80" }, allocatable: *other, conditions: *ready }
      - metadata: { name: dra, labels: { nvidia.com/dra-kubelet-plugin: "true" } }
        status: { conditions: *ready }

- request: GET /api/v1/pods?continue=second
  body:
    kind: PodList
    items:
      - spec: { nodeName: phases, containers: [{ resources: { requests: { nvidia.com/gpu: "2" } } }] }
        status: { phase: Pending }
      - spec: { nodeName: garbled, containers: [{ resources: { limits: { nvidia.com/gpu: many } } }] }
      - spec: { nodeName: other-claims, resourceClaims: [{ name: imex }] }
      - spec:
          { nodeName: shares, containers: [{ resources: { limits: { nvidia.com/gpu: "11", nvidia.com/gpumem: 3k } } }] }
      - spec: { nodeName: shares-of-unknown-cards, containers: [{ resources: { limits: { nvidia.com/gpu: "1" } } }] }
      - spec:
          nodeName: slices
          containers:
            [
              {
                resources:
                  { limits: { nvidia.com/gpu: "1", nvidia.com/mig-3g.40gb: "2", nvidia.com/mig-1g.10gb: "1" } },
              },
            ]
      - spec: { nodeName: other-plugin, containers: [{ resources: { limits: { volcano.sh/vgpu-number: "1" } } }] }
      - spec: { nodeName: dra, resourceClaims: [{ name: gpus }] }

- request: GET /api/v1/pods?limit=250
  body:
    kind: PodList
    metadata: { continue: second }
    items:
      - metadata: { deletionTimestamp: "2026-01-01T00:00:00Z" }
        spec:
          nodeName: phases
          containers:
            - &one
              env: [{ name: WAREHOUSE, value: must-not-leak }]
              resources: { limits: { nvidia.com/gpu: "1" }, requests: { nvidia.com/gpu: "1" } }
        status: { phase: Running }
      - { spec: { nodeName: phases, containers: [*one] }, status: { phase: Succeeded } }
      - { spec: { nodeName: phases, containers: [*one] }, status: { phase: Failed } }
      - { spec: { containers: [*one] }, status: { phase: Pending } }
      - spec:
          nodeName: init-containers
          initContainers: [&three { resources: { limits: { nvidia.com/gpu: "3" } } }, *one]
          containers: [*one, *one]
      - spec: { nodeName: sidecar, initContainers: [{ <<: *one, restartPolicy: Always }, *one], containers: [*three] }

- request: GET /apis/resource.k8s.io/v1/resourceslices
  body:
    kind: ResourceSliceList
    items:
      - spec:
          driver: gpu.nvidia.com
          nodeName: dra
          pool: { name: dra }
          devices: [{ name: gpu-0 }, { name: gpu-1-mig-a }, { name: gpu-1-mig-b }, { name: gpu-2 }, { name: gpu-3 }]

- { request: GET /apis/resource.k8s.io/v1/resourceclaims, status: 404 }

- request: GET /apis/resource.k8s.io/v1beta2/resourceclaims
  body:
    kind: ResourceClaimList
    items:
      - status: {}
      - status:
          allocation:
            devices:
              results:
                - { driver: gpu.nvidia.com, pool: dra, device: gpu-0 }
                - { driver: gpu.nvidia.com, pool: dra, device: gpu-1-mig-a }
                - { driver: gpu.nvidia.com, pool: dra, device: gpu-1-mig-b }
                - { driver: gpu.nvidia.com, pool: dra, device: gpu-2, adminAccess: true }
                - { driver: gpu.nvidia.com, pool: another, device: gpu-3 }
