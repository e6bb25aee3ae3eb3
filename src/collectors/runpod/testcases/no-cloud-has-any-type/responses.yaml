- request: GET /v2/catalog/gpus
  body:
    gpus: [{ id: NVIDIA L4, secure: false, community: false }]
