- request: GET /locations/1.0/aws/current/locations.json
  body:
    EU (Stockholm): { code: eu-north-1, type: AWS Region }

- request: GET /pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel/EU%20(Stockholm)/Linux/index.json
  body:
    manifest: { currencyCode: SEK }
    regions: { EU (Stockholm): { a: { Instance Type: p5.48xlarge, price: "600.0000000000" } } }
