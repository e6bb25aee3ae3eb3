- request: GET /v1/services/6F81-5844-456A/skus
  body:
    skus:
      - description: A4 Nvidia B200 (1 gpu slice) running in Netherlands
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [europe-west4]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "16" } }] } }]
      - description: Spot Preemptible A4 Nvidia B200 (1 gpu slice) running in Netherlands
        category: { resourceGroup: GPU, usageType: OnDemand }
        serviceRegions: [europe-west4]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "4", nanos: 500000000 } }] },
            },
          ]
      - description: H200 141GB GPU attached to Spot Preemptible VMs running in Netherlands
        category: { resourceGroup: GPU, usageType: Preemptible }
        serviceRegions: [europe-west4]
        pricingInfo:
          [{ pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, units: "4" } }] } }]
      - description: Spot Preemptible A3Ultra Instance Core running in Netherlands
        category: { usageType: Preemptible }
        serviceRegions: [europe-west4]
        pricingInfo:
          [
            {
              pricingExpression: { usageUnit: h, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 10000000 } }] },
            },
          ]
      - description: Spot Preemptible A3Ultra Instance Ram running in Netherlands
        category: { usageType: Preemptible }
        serviceRegions: [europe-west4]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: GiBy.h, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 1000000 } }] },
            },
          ]
      - description: SSD backed Local Storage attached to Spot Preemptible VMs in Netherlands
        category: { usageType: Preemptible }
        serviceRegions: [europe-west4]
        pricingInfo:
          [
            {
              pricingExpression:
                { usageUnit: GiBy.mo, tieredRates: [{ unitPrice: { currencyCode: USD, nanos: 36500000 } }] },
            },
          ]
