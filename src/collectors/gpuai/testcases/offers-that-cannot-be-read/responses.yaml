- request: GET /v1/pricing
  body:
    data:
      - &offer {
          offering_id: offer-a,
          gpu_type: h100_sxm,
          gpu_count: 8,
          region: us-east,
          tier: on_demand,
          community: false,
          price_per_hour: 20,
          available: 3,
        }
      - { <<: *offer, offering_id: offer-b }
      - { <<: *offer, offering_id: new-tier, tier: auction }
      - { <<: *offer, offering_id: no-stock, available: null }
    next_cursor: null
