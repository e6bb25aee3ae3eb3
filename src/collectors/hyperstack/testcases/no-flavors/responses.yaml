- request: GET /v1/core/flavors
  body: { status: true, data: [] }

- request: GET /v1/pricebook
  body: [{ name: L40, value: "1.000000000" }]
