# Made up, from the fields of Latitude.sh's SDK.
- request: GET /plans?filter[gpu]=true
  request_headers: { authorization: Bearer test-api-key }
  body:
    data:
      - attributes:
          slug: g9-b300
          specs: { gpu: { type: NVIDIA HGX B300, count: 8, vram_per_gpu: 288 }, memory: { total: 2000 } }
          regions:
            - &region {
                name: United States,
                stock_level: low,
                locations: { in_stock: [DAL] },
                pricing: { USD: { hour: 100 } },
              }
            - {
                name: United Kingdom,
                stock_level: unavailable,
                locations: { in_stock: [] },
                pricing: { USD: { hour: null } },
              }
            - { <<: *region, name: Japan, stock_level: soon }
      - attributes:
          slug: g9-h100
          specs: { gpu: { type: NVIDIA H100 80GB, count: 1, vram_per_gpu: 80 } }
          regions: [{ <<: *region, name: Atlantis, pricing: { USD: { hour: 3.1 } } }]
      - attributes: { slug: c9-small, specs: { gpu: {} }, regions: [{ <<: *region }] }
