- request: GET /spot-advisor-data.json
  body:
    ranges: [{ index: 4, label: ">20%" }]
    spot_advisor: { us-east-2: { Linux: { p5.48xlarge: { r: 4 } } } }

- request: POST /
  status: 401
  body: <Response><Errors><Error><Code>AuthFailure</Code><Message>test-client-secret is wrong</Message></Error></Errors></Response>
