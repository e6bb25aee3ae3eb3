- request: GET /api/retail/prices
  body:
    NextPageLink: null
    Items:
      - &h100
        armSkuName: Standard_ND96isr_H100_v5
        armRegionName: eastus2
        retailPrice: 96
        currencyCode: USD
        unitOfMeasure: 1 Hour
        meterName: ND96isrH100v5
        productName: Virtual Machines NDsr H100 v5 Series
        type: Consumption
        effectiveStartDate: "2024-01-01T00:00:00Z"
      - { <<: *h100, retailPrice: 99, effectiveStartDate: "2025-06-01T00:00:00Z", isPrimaryMeterRegion: false }
      - {
          <<: *h100,
          retailPrice: 80,
          effectiveStartDate: "2025-07-01T00:00:00Z",
          effectiveEndDate: "2025-08-01T00:00:00Z",
        }
      - { <<: *h100, retailPrice: 70, effectiveStartDate: "2990-01-01T00:00:00Z" }
