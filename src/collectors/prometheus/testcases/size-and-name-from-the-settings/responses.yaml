- request: POST /api/v1/query
  request_body: query=min
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { node: whole, card_model: 102-G30211 }, value: [1798761600, "8"] }
        - { metric: { node: short, card_model: 102-G30211 }, value: [1798761600, "7"] }

- request: POST /api/v1/query
  body:
    status: success
    data:
      resultType: vector
      result: []
