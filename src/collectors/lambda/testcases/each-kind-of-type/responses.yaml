- request: GET /api/v1/instance-types
  request_headers: { authorization: Bearer test-api-key }
  body:
    data:
      gpu_8x_h100_sxm5:
        instance_type:
          name: gpu_8x_h100_sxm5
          description: 8x H100 (80 GB SXM5)
          gpu_description: H100 (80 GB SXM5)
          price_cents_per_hour: 2392
          specs: { gpus: 8, vcpus: 208, memory_gib: 1800, storage_gib: 22528 }
          token: must-not-leak
        regions_with_capacity_available:
          - { name: us-south-2, description: "North Texas, USA" }
          - { name: asia-northeast-1, description: "Osaka, Japan" }
      # The older shape has no gpus and no gpu_description, and may have its price as text. This is the old Quadro.
      gpu_2x_rtx6000:
        instance_type: { description: 2x RTX 6000 (24 GB), price_cents_per_hour: "100", specs: { vcpus: 28 } }
        regions_with_capacity_available: [{ name: moon-1 }]
      # These are sold out. The A100 comes in two sizes.
      gpu_1x_a100_sxm4:
        instance_type: { gpu_description: A100 (40 GB SXM4), price_cents_per_hour: 129, specs: { gpus: 1 } }
        regions_with_capacity_available: []
      gpu_8x_a100_80gb_sxm4:
        instance_type: { gpu_description: A100 (80 GB SXM4), price_cents_per_hour: 1432, specs: { gpus: 8 } }
        regions_with_capacity_available: []
      gpu_8x_v100:
        instance_type: { gpu_description: Tesla V100 (16 GB), price_cents_per_hour: 440, specs: { gpus: 8 } }
        regions_with_capacity_available: []
      gpu_1x_gh200:
        instance_type: { gpu_description: GH200 (96 GB), price_cents_per_hour: 149, specs: { gpus: 1 } }
        regions_with_capacity_available: []
      cpu_4x_general:
        instance_type: { description: 4x CPU General (16 GiB), price_cents_per_hour: 20, specs: { gpus: 0 } }
        regions_with_capacity_available: [{ name: us-east-1 }]
      gpu_1x_a10:
        instance_type: { gpu_description: A10 (24 GB PCIe), price_cents_per_hour: 75, specs: { gpus: 1 } }
        regions_with_capacity_available: [us-east-1]
