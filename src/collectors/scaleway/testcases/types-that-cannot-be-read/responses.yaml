- request: GET /instance/v1/zones/fr-par-2/products/servers
  headers: { x-total-count: "6" }
  body:
    servers:
      L4-A: &l4 { gpu: 1, gpu_info: { gpu_name: L4, gpu_memory: 25769803776 }, hourly_price: 0.8 }
      L4-B: *l4
      L4-C: *l4
      NEW-STOCK-WORD: *l4
      NO-STOCK: *l4
      MONTHLY-ONLY: { <<: *l4, hourly_price: null, monthly_price: 584 }

- request: GET /instance/v1/zones/fr-par-2/products/servers/availability
  headers: { x-total-count: "5" }
  body:
    servers:
      L4-A: &available { availability: available }
      L4-B: *available
      L4-C: *available
      NEW-STOCK-WORD: { availability: on_request }
      MONTHLY-ONLY: *available
