- request: GET /v1/core/virtual-machines
  body: { status: false, message: Try again later, instances: [] }
