- request: GET /api/retail/prices?$skip=3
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
        meterId: must-not-leak
      - { <<: *h100, armRegionName: uksouth, meterName: ND96isrH100v5 Spot }

- request: GET /api/retail/prices
  body:
    NextPageLink: $BASE_URL/api/retail/prices?$skip=3
    Items:
      - { <<: *h100, armSkuName: Standard_NC80adis_H100_v5, armRegionName: westeurope, retailPrice: 18 }
      - { <<: *h100, armSkuName: Standard_NC48ads_A100_v4, productName: NCads A100 v4 Series Linux, retailPrice: 7 }
      - { <<: *h100, meterName: ND96isrH100v5 Spot, retailPrice: 20.123456 }
