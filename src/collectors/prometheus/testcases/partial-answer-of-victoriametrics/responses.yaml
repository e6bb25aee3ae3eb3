- request: POST /api/v1/query
  request_body: query=min
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { Hostname: a, modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "8"] }
    isPartial: true
