- request: POST /v1/oauth2/token
  request_body: '"client_secret":"test-client-secret"'
  body: { access_token: token-that-must-not-leak, token_type: Bearer, expires_in: 3600 }

- request: GET /v1/instance-types
  body:
    - instance_type: 1L40S.20V
      name: L40S 48GB
      gpu: { number_of_gpus: 1 }
      price_per_hour: "0.9100"
      spot_price: "0.3200"
      currency: usd

- request: GET /v1/instance-availability
  body: [{ location_code: FIN-01, availabilities: [] }]
