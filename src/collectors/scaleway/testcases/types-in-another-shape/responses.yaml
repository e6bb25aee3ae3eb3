- request: GET /instance/v1/zones/fr-par-2/products/servers
  headers: { x-total-count: "1" }
  body:
    servers: [{ name: L4-1-24G, gpu: 1 }]
