- request: GET /v2/sizes?page=1
  body:
    sizes:
      - {
          slug: gpu-l40sx1-48gb,
          price_hourly: 1.57,
          gpu_info: { count: 1, model: nvidia_l40s },
          regions: [],
          available: true,
        }
    links: { pages: { next: $BASE_URL/v2/sizes?page=2 } }
    meta: { total: 2 }

- request: GET /v2/sizes?page=2
  body: { sizes: [], links: {}, meta: { total: 0 } }
