- request: GET /spot-advisor-data.json
  body:
    ranges: [{ index: 4, label: ">20%" }]
    spot_advisor: { us-east-2: { Linux: { p5.48xlarge: { r: 4 } } } }

- request: POST /
  request_body: NextToken=more
  body: |
    <DescribeSpotPriceHistoryResponse><spotPriceHistorySet>
      <item>
        <instanceType>p5.48xlarge</instanceType><spotPrice>16.000000</spotPrice><timestamp>2026-11-02T03:00:00.000Z</timestamp>
        <availabilityZone>us-east-2a</availabilityZone><availabilityZoneId>use2-az1</availabilityZoneId>
      </item>
      <item>
        <instanceType>p5.48xlarge</instanceType><spotPrice>24.000000</spotPrice><timestamp>2026-11-02T02:00:00.000Z</timestamp>
        <availabilityZone>us-east-2b</availabilityZone><availabilityZoneId>use2-az2</availabilityZoneId>
      </item>
    </spotPriceHistorySet><nextToken/></DescribeSpotPriceHistoryResponse>

- request: POST /
  request_body: Action=DescribeSpotPriceHistory
  body: |
    <DescribeSpotPriceHistoryResponse><spotPriceHistorySet>
      <item>
        <instanceType>p5.48xlarge</instanceType><spotPrice>20.000000</spotPrice><timestamp>2026-11-02T09:00:00.000Z</timestamp>
        <availabilityZone>us-east-2a</availabilityZone><availabilityZoneId>use2-az1</availabilityZoneId>
      </item>
      <item>
        <instanceType>p9.48xlarge</instanceType><spotPrice>70.000000</spotPrice><timestamp>2026-11-02T09:00:00.000Z</timestamp>
        <availabilityZone>us-east-2a</availabilityZone><availabilityZoneId>use2-az1</availabilityZoneId>
      </item>
    </spotPriceHistorySet><nextToken>more</nextToken></DescribeSpotPriceHistoryResponse>
