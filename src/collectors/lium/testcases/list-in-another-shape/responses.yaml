- request: GET /api/executors
  body: { items: [{ id: machine-1 }], total: 1 }
