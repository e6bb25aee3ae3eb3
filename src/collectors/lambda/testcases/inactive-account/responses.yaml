- request: GET /api/v1/instance-types
  status: 403
  body: { error: { code: global/account-inactive, message: The account is inactive. } }
