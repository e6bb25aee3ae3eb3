- request: GET /locations/1.0/aws/current/locations.json
  body:
    EU (Stockholm): { code: eu-north-1, type: AWS Region }
