# Simulated.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata:
          name: id-only
          labels:
            amd.com/gpu.device-id.74b5: "8"
            beta.amd.com/gpu.device-id.74b5: "8"
        status:
          capacity: { amd.com/gpu: "8" }
          allocatable: { amd.com/gpu: "8" }
          conditions: [&ready { type: Ready, status: "True" }]
      - metadata:
          name: name-in-key
          labels:
            beta.amd.com/gpu.product-name.AMD_Instinct_MI325_OAM: "8"
        status:
          capacity: { amd.com/gpu: "8" }
          allocatable: { amd.com/gpu: "8" }
          conditions: [*ready]
      - metadata:
          name: two-models
          labels:
            beta.amd.com/gpu.device-id.738c: "4"
            beta.amd.com/gpu.device-id.740f: "6"
        status:
          capacity: { amd.com/gpu: "10" }
          allocatable: { amd.com/gpu: "10" }
          conditions: [*ready]
      - metadata:
          name: partitioned
          labels:
            amd.com/compute-memory-partition: cpx_nps4
            beta.amd.com/gpu.device-id.74a1: "1"
        status:
          capacity: { amd.com/gpu: "8" }
          allocatable: { amd.com/gpu: "8" }
          conditions: [*ready]
      - metadata:
          name: partitions-counted
          labels:
            amd.com/compute-memory-partition: cpx_nps4
            beta.amd.com/gpu.device-id.74a1: "64"
        status:
          capacity: { amd.com/gpu: "64" }
          allocatable: { amd.com/gpu: "64" }
          conditions: [*ready]
      - metadata:
          name: nebius
          labels:
            nebius.com/gpu-name: RTX6000
            nebius.com/resource-preset: 1gpu-24vcpu-218gb
        status:
          capacity: { nvidia.com/gpu: "1" }
          allocatable: { nvidia.com/gpu: "1" }
          conditions: [*ready]

- { request: GET /api/v1/pods, status: 403 }
