# Made up, in the shape of a recorded answer.
- request: GET /v1/catalog/instances?limit=100
  body:
    count: 6
    instances:
      - &type
        id: 2-gpu-nvidia-a100-sxm
        display_name: 2x A100 SXM
        status: AVAILABLE
        price_hourly: "4.100"
        regions: [fra, eu]
        gpu: { count: 2, memory: 160GB }
        memory: 300GB
      - {
          <<: *type,
          id: gpu-nvidia-rtx-pro-6000,
          display_name: RTX-PRO-6000,
          regions: [dal],
          gpu: { count: 1, memory: 96GB },
        }
      - { <<: *type, id: by-contract, status: RESTRICTED, regions: [] }
      - { <<: *type, id: preview, price_hourly: "0.0" }
      - { <<: *type, id: small, display_name: Small, gpu: null, memory: 512MB }
      - { <<: *type, id: miscounted, regions: [na], gpu: { count: 1, memory: 160GB } }
