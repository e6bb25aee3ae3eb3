# The server sends fewer than were asked for, and its links lack the zone. The two lists are in different orders.
- request: GET /instance/v1/zones/fr-par-2/products/servers?page=1
  headers: { x-total-count: "5", link: '</products/servers?page=2&per_page=3&>; rel="next"' }
  body:
    servers:
      DEV1-S: { gpu: 0, gpu_info: null, hourly_price: 0.01 }
      L4-8-24G:
        gpu: 8
        gpu_info: { gpu_manufacturer: NVIDIA, gpu_name: L4, gpu_memory: 25769803776 }
        mig_profile: null
        hourly_price: 6.4
        monthly_price: 4672
        ncpus: 64
        ram: 412316860416
        scratch_storage_max_size: 0
        arch: x86_64
        end_of_service: false
        network: must-not-leak
      H100-SXM-2-80G:
        gpu: 2
        gpu_info: { gpu_name: H100, gpu_memory: 85899345920 }
        hourly_price: 6
        scratch_storage_max_size: 3200000000000

- request: GET /instance/v1/zones/fr-par-2/products/servers?page=2
  headers: { x-total-count: "5" }
  body:
    servers:
      RENDER-S: { gpu: 1, gpu_info: { gpu_name: P100, gpu_memory: 17179869184 }, hourly_price: 1.2 }
      H100-MIG: { gpu: 1, gpu_info: { gpu_name: H100 }, mig_profile: 1g.10gb, hourly_price: 0.4 }

- request: GET /instance/v1/zones/fr-par-2/products/servers/availability?page=1
  headers: { x-total-count: "5" }
  body:
    servers:
      RENDER-S: { availability: available }
      H100-MIG: { availability: available }
      DEV1-S: { availability: available }

- request: GET /instance/v1/zones/fr-par-2/products/servers/availability?page=2
  headers: { x-total-count: "5" }
  body:
    servers:
      H100-SXM-2-80G: { availability: scarce }
      L4-8-24G: { availability: shortage }
