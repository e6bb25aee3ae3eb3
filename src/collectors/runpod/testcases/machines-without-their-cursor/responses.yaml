- request: GET /v2/pods
  body: { pods: [{ id: r-1, status: RUNNING }], pagination: { hasNextPage: true } }
