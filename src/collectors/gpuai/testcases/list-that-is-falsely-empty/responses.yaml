- request: GET /v1/pricing
  body: { data: [], next_cursor: null }
