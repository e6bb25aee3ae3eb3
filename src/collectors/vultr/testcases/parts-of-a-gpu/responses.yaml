- request: GET /v2/plans
  body:
    meta: { total: 4, links: { next: "" } }
    plans:
      - { id: vcg-a16-2c-8g-2vram, gpu_type: NVIDIA_A16, gpu_count: 1/8, gpu_vram_gb: 2, hourly_cost: 0.06 }
      - { id: vcg-a100-6c-60g-40vram, gpu_type: NVIDIA_A100, gpu_vram_gb: 40, hourly_cost: 1.2 }
      - { id: vcg-a40-6c-30g-12vram, gpu_type: NVIDIA_A40, gpu_count: 1, gpu_vram_gb: 12, hourly_cost: 0.4 }
      - { id: vcg-a100-24c-240g-160vram, gpu_type: NVIDIA_A100_PCIE, gpu_vram_gb: 160, hourly_cost: 4.8 }

- request: GET /v2/plans-metal
  body:
    meta: { total: 1, links: { next: "" } }
    plans_metal:
      - { id: vbm-112c-2048gb-8-h100-gpu, type: NVMe, hourly_cost: 24, locations: [ewr] }

- request: GET /v2/regions
  body:
    meta: { total: 1, links: { next: "" } }
    regions:
      - { id: ewr, country: US }

- request: GET /v2/regions/ewr/availability
  body: { available_plans: [vbm-112c-2048gb-8-h100-gpu] }
