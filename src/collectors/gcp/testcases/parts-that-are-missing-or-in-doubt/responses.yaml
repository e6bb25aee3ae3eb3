- request: GET /v1/services/6F81-5844-456A/skus
  body:
    skus:
      - description: Nvidia H100 80GB Plus GPU running in Americas
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-central1, us-east4, us-west1, us-west4]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "10" } }] } }]
      - description: Nvidia H100 80GB Mega GPU running in Iowa
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-central1]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "10" } }] } }]
      - description: Nvidia H100 80GB Mega GPU running in Virginia
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-east4]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "11" } }] } }]
      - description: A3Plus Instance Core running in Americas
        category: { usageType: OnDemand }
        serviceRegions: [us-central1, us-east4, us-west1, us-west4]
        pricingInfo:
          [
            {
              pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 25000000 } }] },
            },
          ]
      - description: A3Plus Instance Ram running in Americas
        category: { usageType: OnDemand }
        serviceRegions: [us-central1, us-east4, us-west4]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: GiBy.h, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 2000000 } }] },
            },
          ]
      - description: SSD backed Local Storage
        category: { usageType: OnDemand }
        serviceRegions: [us-central1, us-east4, us-west1]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: GiBy.mo, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 73000000 } }] },
            },
          ]
      - description: SSD backed Local Storage in Las Vegas
        category: { usageType: OnDemand }
        serviceRegions: [us-west4]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: GiBy.h, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 100000 } }] },
            },
          ]
