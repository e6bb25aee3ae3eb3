- request: POST /api/v1/query_range
  request_body: query=min
  body:
    status: success
    data:
      resultType: matrix
      result:
        - {
            metric: { Hostname: a, modelName: NVIDIA H100 80GB HBM3 },
            values: [[1798761600, "8"], [1798761900, "7"], [1798762500, "8"]],
          }
        - {
            metric: { Hostname: b, modelName: NVIDIA H100 80GB HBM3 },
            values: [[1798761600, "1"], [1798762500, "NaN"]],
          }

- request: POST /api/v1/query_range
  request_body: query=count
  body:
    status: success
    data:
      resultType: matrix
      result:
        - { metric: { Hostname: a }, values: [[1798761600, "8"], [1798761900, "7"], [1798762500, "8"]] }

- request: POST /api/v1/query_range
  request_body: query=sum
  body:
    status: success
    data:
      resultType: matrix
      result:
        - { metric: { Hostname: a }, values: [[1798761600, "8"], [1798761900, "0"], [1798762500, "3"]] }

- request: POST /api/v1/query_range
  body:
    status: success
    data:
      resultType: matrix
      result: []

- request: POST /api/v1/query
  body:
    status: success
    data:
      resultType: vector
      result: []
