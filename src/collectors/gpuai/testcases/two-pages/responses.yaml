- request: GET /v1/pricing?limit=200&include_unavailable=true&cursor=after-b
  body:
    data:
      - &offer
        offering_id: offer-c
        gpu_type: rtx_5090
        gpu_count: 1
        region: eu-west
        tier: on_demand
        community: false
        price_per_hour: 0.5
        available: 0
      # A field that the mapping does not name is ignored, even if it has the name of a column.
      - { <<: *offer, offering_id: offer-d, tier: spot, country: NL }
    next_cursor: null
- request: GET /v1/pricing?limit=200&include_unavailable=true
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
          cpu_cores: 96,
          ram_gb: 900,
          instance_disk_gb: 200,
          deployment_type: vm,
        }
      - {
          <<: *offer,
          offering_id: offer-b,
          gpu_type: h100_sxm,
          gpu_count: 8,
          community: true,
          price_per_hour: 14,
          available: 1,
        }
    next_cursor: after-b
