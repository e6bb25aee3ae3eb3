- request: GET /api/v1/availability/multi-node?page=1
  body:
    totalCount: 7
    items:
      - &offer {
          cloudId: c,
          provider: acme,
          gpuType: H100_80GB,
          socket: SXM5,
          gpuCount: 16,
          prices: { onDemand: 40, currency: USD },
        }
      - { <<: *offer, region: canada }
      - { <<: *offer, interconnect: 3200, interconnectType: Infiniband }
      - { <<: *offer, prepaidTime: 24 }

- request: GET /api/v1/availability/multi-node?page=2
  body:
    totalCount: 7
    items:
      - { <<: *offer, prepaidTime: 8760 }
      - { <<: *offer, socket: PCIe }
      # This is the first offer again, spelt otherwise and cheaper.
      - { <<: *offer, socket: sxm, isSpot: false, prepaidTime: 0, prices: { onDemand: 32, currency: USD } }
