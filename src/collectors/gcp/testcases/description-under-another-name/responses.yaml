- request: GET /v1/services/6F81-5844-456A/skus
  body:
    skus:
      - displayName: Spot Preemptible A4 Nvidia B200 (1 gpu slice) running in Americas
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [us-central1, southamerica-west1]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "4", nanos: 500000000 } }] },
            },
          ]
