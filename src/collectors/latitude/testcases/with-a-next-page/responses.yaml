# Made up.
- request: GET /plans
  body:
    links: { next: "/plans?page[number]=2" }
    data:
      - attributes:
          slug: g9-h100
          specs: { gpu: { type: NVIDIA H100 80GB, count: 1, vram_per_gpu: 80 } }
          regions: [{ name: Japan, stock_level: low, pricing: { USD: { hour: 3.1 } } }]
