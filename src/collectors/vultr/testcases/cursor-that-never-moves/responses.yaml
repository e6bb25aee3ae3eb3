- request: GET /v2/plans
  body:
    meta: { total: 1, links: { next: again } }
    plans:
      - { id: vcg-l40s-16c-180g-48vram, type: vcg, hourly_cost: 1.7, locations: [ewr] }
