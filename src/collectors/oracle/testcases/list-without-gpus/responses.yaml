- request: GET /pls/apex/cetools/api/v1/products/?currencyCode=USD
  body:
    items:
      - partNumber: B111831
        displayName: OCI - NVIDIA AI Enterprise - H100
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 2.5 }] }
