- request: GET /pls/apex/cetools/api/v1/products/?currencyCode=USD
  body:
    products:
      - partNumber: B98415
        displayName: OCI - Compute - GPU - H100
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 10 }] }
