# Made up.
- request: GET /v1/catalog/instances
  body:
    count: 2
    instances:
      - {
          id: gpu-nvidia-l4,
          display_name: L4,
          status: AVAILABLE,
          price_hourly: "0.6",
          regions: [eu],
          gpu: { count: 1, memory: 24GB },
        }
