- request: POST /api/v1/query
  body:
    status: success
    data:
      resultType: vector
      result: []
