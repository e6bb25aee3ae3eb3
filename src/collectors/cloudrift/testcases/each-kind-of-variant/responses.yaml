# Made up, from the fields that other clients read.
- request: POST /api/v1/instance-types/list
  request_body: '"services":["vm"]'
  body:
    data:
      instance_types:
        - brand_short: RTX PRO 6000 Max-Q
          variants:
            - &variant
              name: pro.2
              gpu_count: 2
              vram: 103079215104
              dram: 137438953472
              cost_per_hour: 270.5
              nodes_per_dc: { ustx9_a01: 4, ap_northeast_kr_se_9: 1 }
              available_nodes_per_dc: { ustx9_a01: 1 }
            - {
                <<: *variant,
                name: pro.8,
                gpu_count: 8,
                cost_per_hour: 1082,
                nodes_per_dc: {},
                available_nodes_per_dc: {},
              }
            - { <<: *variant, name: no-gpu, gpu_count: 0 }
        - brand_short: A100 SXM4
          variants:
            - &in-italy
              <<: *variant
              name: perhaps-in-dollars.1
              gpu_count: 1
              vram: 85899345920
              cost_per_hour: 1.05
              nodes_per_dc: { eu-central-it-xx-1: 1 }
              available_nodes_per_dc: { eu-central-it-xx-1: 0 }
            - { <<: *in-italy, name: slice.1, mig_profile: 1g.10gb, vram: 10737418240, cost_per_hour: 20 }
