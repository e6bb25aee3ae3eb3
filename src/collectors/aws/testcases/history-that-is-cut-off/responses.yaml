- request: GET /spot-advisor-data.json
  body:
    ranges: [{ index: 4, label: ">20%" }]
    spot_advisor: { us-east-2: { Linux: { p5.48xlarge: { r: 4 } } } }

- request: POST /
  body: |
    <DescribeSpotPriceHistoryResponse><spotPriceHistorySet>
      <item>
        <instanceType>p5.48xlarge</instanceType><spotPrice>16.000000</spotPrice><timestamp>2026-11-02T03:00:00.000Z</timestamp>
        <availabilityZone>us-east-2a</availabilityZone><availabilityZoneId>use2-az1</availabilityZoneId>
      </item>
