- request: GET /pls/apex/cetools/api/v1/products/?currencyCode=USD
  body:
    lastUpdated: must-not-leak
    items:
      - partNumber: B98415
        displayName: OCI - Compute - GPU - H100
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 10 }] }
      - partNumber: B95909
        displayName: Compute  - GPU - A10
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 2 }] }
      - partNumber: B111758
        displayName: OCI- Compute - GPU - MI355X
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 8.6 }] }
      - partNumber: B109480
        displayName: OCI - Compute - GPU - H100T
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU - Other
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 11 }] }
      - partNumber: B89734
        displayName: Compute - GPU Standard - V2
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 3 }] }
      - partNumber: B999999
        displayName: OCI - Compute - GPU - H100 Next
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 12 }] }
