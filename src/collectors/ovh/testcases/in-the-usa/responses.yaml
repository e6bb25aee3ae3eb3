# Made up, in the shape of a recorded answer.
- request: GET /v1/order/catalog/public/cloud?ovhSubsidiary=US
  body:
    locale: { currencyCode: USD, subsidiary: US }
    addons:
      - planCode: t9-50.consumption
        product: publiccloud-instance
        pricings: [{ capacities: [consumption], interval: 0, intervalUnit: none, price: 91000000 }]
        blobs:
          tags: [active]
          commercial: { price: { interval: PT1H } }
          technical: { gpu: { model: Tesla V100S, number: 1, memory: { size: 32 } } }
