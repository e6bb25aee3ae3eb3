- request: GET /v2/sizes
  body:
    sizes:
      - {
          slug: gpu-l40sx1-48gb,
          price_hourly: 1.57,
          gpus: { count: 1, model: nvidia_l40s },
          regions: [],
          available: true,
        }
    meta: { total: 1 }
