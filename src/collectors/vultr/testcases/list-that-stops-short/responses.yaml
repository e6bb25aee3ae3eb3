- request: GET /v2/plans
  body:
    meta: { total: 2, links: { next: "" } }
    plans:
      - { id: vcg-l40s-16c-180g-48vram, type: vcg, hourly_cost: 1.7, locations: [ewr] }
