- request: GET /api/retail/prices
  body:
    NextPageLink: null
    Items: []
