- request: GET /spot.json
  body:
    config:
      rate: perhr
      regions:
        - region: us-west-2
          instanceTypes:
            - sizes:
                - size: p5e.48xlarge
                  valueColumns: [{ name: mswin, prices: { USD: "30" } }, { name: linux, prices: { USD: "24" } }]
                - { size: g6f.large, valueColumns: [{ name: linux, prices: { USD: "9.0E-4" } }] }
                - { size: g6f.large, valueColumns: [{ name: linux, prices: { USD: "9.0E-4" } }] }
                - { size: p4d.24xlarge, valueColumns: [{ name: linux, prices: { USD: "N/A*" } }] }
                - { size: trn1.2xlarge, valueColumns: [{ name: linux, prices: { USD: "0.2" } }] }
                - { size: p9.48xlarge, valueColumns: [{ name: linux, prices: { USD: "70" } }] }
        - region: us-west-2-lax-1
          instanceTypes: [{ sizes: [{ size: g4dn.xlarge, valueColumns: [{ name: linux, prices: { USD: "0.1" } }] }] }]

- request: GET /spot-advisor-data.json
  body:
    ranges: [{ index: 0, label: <5% }, { index: 1, label: 5-10%, max: 11 }]
    spot_advisor: { us-west-2: { Windows: { p5e.48xlarge: { r: 0 } }, Linux: { p5e.48xlarge: { r: 1 } } } }
