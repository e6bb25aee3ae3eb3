- request: GET /v1/core/flavors
  body: { status: false, message: Try again later, data: [] }
