- request: GET /instance/v1/zones/fr-par-2/products/servers
  headers: { x-total-count: "1" }
  body:
    servers: { L4-1-24G: { gpus: 1, gpu_info: { gpu_name: L4, gpu_memory: 25769803776 }, hourly_price: 0.8 } }

- request: GET /instance/v1/zones/fr-par-2/products/servers/availability
  headers: { x-total-count: "1" }
  body:
    servers: { L4-1-24G: { availability: available } }
