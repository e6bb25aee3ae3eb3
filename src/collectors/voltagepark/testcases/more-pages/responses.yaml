# Made up. How to ask for the next page is not known.
- request: GET /api/v1/bare-metal/locations
  body:
    has_next: true
    results:
      - id: site-a
        gpu_price_ethernet: "2.10"
        gpu_count_ethernet: 16
        gpu_price_infiniband: "2.60"
        gpu_count_infiniband: 4
        specs_per_node: { gpu_model: h100-sxm5-80gb, gpu_count: 8 }
