- request: GET /v2/plans
  body:
    meta: { total: 1, links: { next: "" } }
    plans:
      - { id: vcg-l40s-16c-180g-48vram, type: vcg, hourly_cost: 1.7, locations: [ewr] }

- request: GET /v2/plans-metal
  body:
    meta: { total: 1, links: { next: "" } }
    plans_metal:
      - { id: vbm-6c-32gb, type: SSD }
