- request: GET /v2/catalog/gpus?cloud=SECURE&count=4
  body: { gpus: [] }

- request: GET /v2/catalog/gpus
  body:
    gpus:
      - {
          id: NVIDIA L4,
          secure: true,
          community: false,
          price: { secure: 0.39 },
          maxCount: { secure: 8 },
          availability: LOW,
        }
