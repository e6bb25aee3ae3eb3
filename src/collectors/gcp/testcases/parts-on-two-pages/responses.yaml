- request: GET /v1/services/6F81-5844-456A/skus?pageToken=more
  body:
    skus:
      - description: A3 Instance Core running in Americas
        category: { usageType: OnDemand }
        serviceRegions: [us-central1, us-west2]
        pricingInfo:
          [
            {
              pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 25000001 } }] },
            },
          ]
      - description: A3 Instance Ram running in Americas
        category: { usageType: OnDemand }
        serviceRegions: [us-central1, us-west2]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: GiBy.h, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 2000000 } }] },
            },
          ]
      - description: SSD backed Local Storage
        category: { usageType: OnDemand }
        serviceRegions: [us-central1, us-west2]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: GiBy.mo, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 73000000 } }] },
            },
          ]
    nextPageToken: ""

- request: GET /v1/services/6F81-5844-456A/skus
  request_headers: { x-goog-api-key: test-api-key }
  body:
    skus:
      - description: Nvidia H100 80GB GPU running in Americas
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-central1, us-west2]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "10" } }] } }]
      - description: Reserved Nvidia H100 80GB GPU running in Americas
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-central1]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "1" } }] } }]
      - description: Nvidia H100 80GB GPU attached to DWS Defined Duration VMs running in Americas
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-central1]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "4" } }] } }]
      - description: Nvidia Tesla T4 GPU running in Americas
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-central1]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 300000000 } }] },
            },
          ]
      - description: Nvidia Z900 GPU running in Americas
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-central1]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "30" } }] } }]
    nextPageToken: more
