# Made up, in the shape of a recorded answer.
- request: GET /api/v1/gpu-inventory
  request_headers: { authorization: Bearer test-api-key }
  body:
    gpu_inventory:
      gpu_4x_h200_nvl_nvlink:
        instance_type:
          name: gpu_4x_h200_nvl_nvlink
          description: 4x H200 NVL (141GB) NVLink
          price_cents_per_hour: 1400
          specs: { vcpu_count: 60, memory_gib: 700, storage_gb: 2500 }
        regions_with_capacity_available: [{ name: us-west-8 }, { name: us-west-9 }]
        capacity_available: 3
      gpu_2x_l40_spot:
        instance_type: { name: gpu_2x_l40_spot, description: "2x L40 (48GB) [Spot]", price_cents_per_hour: 140 }
        regions_with_capacity_available: []
        capacity_available: 0
      cpu_small:
        instance_type: { name: cpu_small, description: Small, price_cents_per_hour: 9 }
        regions_with_capacity_available: []
        capacity_available: 0
      gpu_uncounted:
        instance_type: { name: gpu_uncounted, description: H100 node, price_cents_per_hour: 2000 }
        regions_with_capacity_available: [{ name: us-west-9 }]
        capacity_available: 1
