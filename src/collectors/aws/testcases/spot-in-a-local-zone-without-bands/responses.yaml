- request: GET /spot.json
  body:
    config:
      rate: perhr
      regions:
        - region: us-east-1-lim-1
          instanceTypes: [{ sizes: [{ size: g4dn.xlarge, valueColumns: [{ name: linux, prices: { USD: "0.1" } }] }] }]

- request: GET /spot-advisor-data.json
  status: 403
