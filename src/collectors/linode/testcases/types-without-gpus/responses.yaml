- request: GET /v4/linode/types
  body:
    page: 1
    pages: 1
    results: 1
    data:
      - { id: g6-nanode-1, class: nanode, gpus: 0 }
