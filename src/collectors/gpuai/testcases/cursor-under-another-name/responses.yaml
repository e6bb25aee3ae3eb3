- request: GET /v1/pricing
  body:
    data:
      - {
          offering_id: offer-a,
          gpu_type: h100_sxm,
          gpu_count: 8,
          region: us-east,
          tier: on_demand,
          community: false,
          price_per_hour: 20,
          available: 3,
        }
    next_page: after-a
