- request: POST /api/v1/query
  request_body: [last_over_time, cluster%3D%22train%22]
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { Hostname: short, modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "8"] }
        - { metric: { Hostname: silent, modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "4"] }
        - { metric: { hostname: swapped, modelName: Tesla T4 }, value: [1798761600, "8"] }

- request: POST /api/v1/query
  request_body: time%28%29
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { Hostname: silent }, value: [1798761600, "1798758000"] }

- request: POST /api/v1/query
  request_body: [query=min, partial_response=false, deny_partial_response=1]
  request_headers: { x-scope-orgid: team, authorization: Basic MTIzNDp0ZXN0LWFwaS1rZXk= }
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { Hostname: fine, modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "8"] }
        - { metric: { hostname: fine, modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "8"] }
        - { metric: { Hostname: short, modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "7"] }
        - { metric: { hostname: swapped, modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "1"] }
        - { metric: { Hostname: remap, modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "2"] }
        - {
            metric: { hostname: amd, card_series: AMD Instinct MI300X, card_model: 102-G30211 },
            value: [1798761600, "8"],
          }
        - { metric: { modelName: NVIDIA H100 80GB HBM3 }, value: [1798761600, "2"] }

- request: POST /api/v1/query
  request_body: query=count
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { Hostname: fine }, value: [1798761600, "8"] }
        - { metric: { Hostname: short }, value: [1798761600, "7"] }
        - { metric: { hostname: amd }, value: [1798761600, "4"] }

- request: POST /api/v1/query
  request_body: avg_over_time
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { Hostname: fine }, value: [1798761600, "2.5"] }
        - { metric: { Hostname: short }, value: [1798761600, "0"] }
        - { metric: { hostname: amd }, value: [1798761600, "4"] }

- request: POST /api/v1/query
  request_body: REMAP
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { Hostname: remap, gpu: "1", UUID: GPU-r1, fault: row_remap_failed }, value: [1798761600, "1"] }
        - { metric: { hostname: amd, gpu_id: "3", fault: unhealthy }, value: [1798761600, "1"] }

- request: POST /api/v1/query
  request_body: XID
  body:
    status: success
    data:
      resultType: vector
      result:
        - { metric: { Hostname: fine, gpu: "0", UUID: GPU-f0, err_code: "79" }, value: [1798761600, "79"] }
