- request: GET /api/v1/pods
  body: { total_count: 2, data: [{ id: p-1, status: ACTIVE }] }
