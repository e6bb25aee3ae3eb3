- request: GET /api/v1/instance-types
  body:
    data:
      gpu_1x_a10:
        instance_type: { gpu_description: A10 (24 GB PCIe), price_cents_per_hour: 0.75, specs: { gpus: 1 } }
        regions_with_capacity_available: []
