# Made up, in the shape of a recorded answer.
- request: GET /api/v1/inventory?pageSize=100&page=1
  body:
    meta: { totalPages: 2 }
    data:
      - &server
        id: both-markets
        location: Ohio
        stockStatus: on demand
        networking: { ipv4: must-not-leak }
        specs: { gpu: { count: 8, model: NVIDIA H100 80GB HBM3 }, cpu: { totalThreads: 192 }, memory: { total: 2048 } }
        listing: &listing
          isActive: true
          isInterruptibleOnly: false
          onDemandPrice: { perHour: { total: 2000 } }
          interruptiblePrice: { perHour: { total: 1600 } }
      - { <<: *server, id: no-gpu, specs: { gpu: { count: null, model: null } } }
      - { <<: *server, id: withdrawn, listing: { <<: *listing, isActive: false } }

- request: GET /api/v1/inventory?pageSize=100&page=2
  body:
    meta: { totalPages: 2 }
    data:
      - {
          <<: *server,
          id: spot-only,
          location: Norway,
          stockStatus: reserve,
          listing: { <<: *listing, isInterruptibleOnly: true },
        }
      - <<: *server
        id: perhaps-in-dollars
        location: Georgia
        stockStatus: preorder
        listing:
          &no-spot {
            <<: *listing,
            onDemandPrice: { perHour: { total: 20 } },
            interruptiblePrice: { perHour: { total: null } },
          }
      - { <<: *server, id: new-status, stockStatus: auction, listing: *no-spot }
