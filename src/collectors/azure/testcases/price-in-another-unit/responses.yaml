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
      - { <<: *h100, armRegionName: westus, unitOfMeasure: 1/Month, retailPrice: 70080 }
