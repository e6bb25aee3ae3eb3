- request: GET /v1/services/6F81-5844-456A/skus
  status: 400
  body:
    error: { message: test-api-key is no key., details: [{ reason: API_KEY_INVALID }] }
