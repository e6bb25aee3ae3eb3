# Made up, in the shape of a recorded answer.
- request: GET /misc/server_meta
  request_headers: { authorization: Bearer test-api-key }
  body:
    currency: INR
    server_meta:
      - &row
        gpu_type: RTX-PRO6000
        vram: "96"
        region: india-town-01
        workload_type: vm
        price_per_hour: 180
        spot_price: 95.5
        reserved_pricing: { reserved_1m: 175, reserved_1y: 160, reserved_9y: 1 }
        num_gpus: "8"
        effective_num_free_devices: 2
        spot_num_free_devices: 0
        spot_only_server: false
        cpus_per_gpu: 24
      - {
          <<: *row,
          gpu_type: A100,
          vram: "40",
          workload_type: container,
          spot_only_server: true,
          reserved_pricing: null,
        }
      - {
          gpu_type: H200,
          vram: "141",
          region: europe-09,
          workload_type: null,
          price_per_hour: 330,
          effective_num_free_devices: 0,
        }
