# Made up, in the shape of a recorded answer.
- request: GET /api/v1/bare-metal/locations
  body:
    has_next: false
    results:
      - &location
        id: site-a
        gpu_price_ethernet: "2.10"
        gpu_count_ethernet: 16
        gpu_price_infiniband: "2.625"
        gpu_count_infiniband: 4
        specs_per_node: { gpu_model: h100-sxm5-80gb, gpu_count: 8, ram_gb: 1000 }
      - { <<: *location, id: site-b, gpu_count_ethernet: 0, gpu_price_infiniband: null, gpu_count_infiniband: null }
