- request: GET /pls/apex/cetools/api/v1/products/?currencyCode=USD
  body:
    items:
      - partNumber: B111831
        displayName: OCI - NVIDIA AI Enterprise - H100
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 2.5 }] }
      - partNumber: B110965
        displayName: Oracle Compute Cloud@Customer - Compute - GPU.L40S
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 3.5 }] }
      - partNumber: B111455
        displayName: Compute - GPU.L40S
        metricName: GPU Per Hour
        serviceCategory: Compute Cloud@Customer
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 2.9 }] }
      - partNumber: B900001
        displayName: VMware - BM.GPU.A10.64
        metricName: Node Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 16 }] }
      - partNumber: B98415
        displayName: OCI - Compute - GPU - H100
        metricName: GPU Per Hour
        serviceCategory: Compute - GPU
        currencyCodeLocalizations:
          - { currencyCode: USD, prices: [{ model: PAY_AS_YOU_GO, value: 10 }] }
