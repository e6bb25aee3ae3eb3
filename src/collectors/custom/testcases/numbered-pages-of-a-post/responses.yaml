- request: POST /v1/gpus?size=2&page=1
  request_headers: { authorization: Token test-api-key, x-team: research, content-type: application/json }
  request_body: '{"rentable":true}'
  body:
    data:
      - { id: big, model: H100 SXM, gpus: 8, site: ams, cents: 1600, free: 2, password: must-not-leak }
      - { id: cpu, gpus: 0 }
    meta: { pages: 2 }
- request: POST /v1/gpus?size=2&page=2
  request_body: '{"rentable":true}'
  body:
    data:
      - { id: small, model: L40S, gpus: 1, site: osl, cents: 90, free: 0 }
    meta: { pages: 2 }
