# Made up, in the shape of a recorded answer.
- request: GET /v1/order/catalog/public/cloud?ovhSubsidiary=FR
  body:
    locale: { currencyCode: EUR, subsidiary: FR }
    addons:
      - &addon
        planCode: h100-500.consumption
        product: publiccloud-instance
        pricings:
          - { capacities: [installation], interval: 0, intervalUnit: none, price: 0 }
          - &hourly { capacities: [consumption], interval: 1, intervalUnit: hour, price: 570000000 }
        blobs: &blobs
          tags: [active]
          commercial: { price: { interval: PT1H } }
          technical:
            gpu: { model: H100, number: 2, memory: { size: 80 } }
            storage: { disks: [{ capacity: 100 }, { capacity: 2000, number: 2 }] }
      - { <<: *addon, planCode: by-the-minute.consumption, pricings: [{ <<: *hourly, intervalUnit: minute }] }
      - { <<: *addon, planCode: h100-500.monthly.postpaid }
      - { <<: *addon, planCode: win-h100-500.consumption }
      - { <<: *addon, planCode: notebook.hour.consumption, product: publiccloud-ai-notebook }
      - { <<: *addon, planCode: old.consumption, blobs: { <<: *blobs, tags: [legacy] } }
      - { <<: *addon, planCode: soon.consumption, blobs: { <<: *blobs, tags: [active, coming_soon] } }
      - { <<: *addon, planCode: b3-8.consumption, blobs: { tags: [active], technical: {} } }
      - { planCode: bandwidth, product: traffic, pricings: [], blobs: null }
