- request: GET /api/v1/availability/clusters
  body: { detail: Try again }
