- request: POST /
  request_body: [Action=DescribeInstances&, eu-north-1]
  body: <DescribeInstancesResponse><reservationSet/></DescribeInstancesResponse>

- request: POST /
  request_body: [Action=DescribeInstances&, us-east-1]
  body: |
    <?xml version="1.0" encoding="UTF-8"?>
    <DescribeInstancesResponse xmlns="http://ec2.amazonaws.com/doc/2016-11-15/">
      <reservationSet><item><ownerId>must-not-leak</ownerId><instancesSet>
        <item>
          <instanceId>i-up</instanceId><instanceType>p5.48xlarge</instanceType>
          <instanceState><name>running</name></instanceState><placement><availabilityZone>us-east-1a</availabilityZone></placement>
          <privateDnsName>ip-10-0-3-7.ec2.internal</privateDnsName><privateIpAddress>10.0.3.7</privateIpAddress>
          <keyName>must-not-leak</keyName><clientToken>must-not-leak</clientToken>
          <tagSet>
            <item><key>Name</key><value>trainer-1</value></item>
            <item><key>wandb</key><value>must-not-leak</value></item>
          </tagSet>
        </item>
        <item>
          <instanceId>i-impaired</instanceId><instanceType>p5.48xlarge</instanceType>
          <instanceState><name>running</name></instanceState><placement><availabilityZone>us-east-1b</availabilityZone></placement>
          <instanceLifecycle>spot</instanceLifecycle>
        </item>
        <item>
          <instanceId>i-preempted</instanceId><instanceType>p5.48xlarge</instanceType>
          <instanceState><name>terminated</name></instanceState><placement><availabilityZone>us-east-1a</availabilityZone></placement>
          <instanceLifecycle>spot</instanceLifecycle>
          <stateReason><code>Server.SpotInstanceTermination</code><message>must-not-leak</message></stateReason>
        </item>
        <item>
          <instanceId>i-ended</instanceId><instanceType>p5.48xlarge</instanceType>
          <instanceState><name>terminated</name></instanceState><placement><availabilityZone>us-east-1a</availabilityZone></placement>
          <instanceLifecycle>spot</instanceLifecycle>
          <stateReason><code>Client.UserInitiatedShutdown</code></stateReason>
        </item>
        <item>
          <instanceId>i-block</instanceId><instanceType>p5.48xlarge</instanceType>
          <instanceState><name>running</name></instanceState><placement><availabilityZone>us-east-1a</availabilityZone></placement>
          <instanceLifecycle>capacity-block</instanceLifecycle>
        </item>
        <item>
          <instanceId>i-windows</instanceId><instanceType>p5.48xlarge</instanceType>
          <instanceState><name>running</name></instanceState><placement><availabilityZone>us-east-1a</availabilityZone></placement>
          <platform>windows</platform>
        </item>
        <item>
          <instanceId>i-new-type</instanceId><instanceType>p9.48xlarge</instanceType>
          <instanceState><name>pending</name></instanceState><placement><availabilityZone>us-east-1a</availabilityZone></placement>
        </item>
      </instancesSet></item></reservationSet>
    </DescribeInstancesResponse>

- request: POST /
  request_body: Action=DescribeInstanceStatus
  body: |
    <DescribeInstanceStatusResponse><instanceStatusSet>
      <item>
        <instanceId>i-up</instanceId>
        <systemStatus><status>ok</status></systemStatus><instanceStatus><status>ok</status></instanceStatus>
      </item>
      <item>
        <instanceId>i-impaired</instanceId>
        <systemStatus><status>impaired</status></systemStatus><instanceStatus><status>impaired</status></instanceStatus>
      </item>
      <item>
        <instanceId>i-block</instanceId>
        <systemStatus><status>ok</status></systemStatus><instanceStatus><status>initializing</status></instanceStatus>
      </item>
      <item>
        <instanceId>i-windows</instanceId>
        <systemStatus><status>ok</status></systemStatus><instanceStatus><status>insufficient-data</status></instanceStatus>
      </item>
    </instanceStatusSet></DescribeInstanceStatusResponse>

- request: POST /
  request_body: Action=DescribeSpotPriceHistory
  body: |
    <DescribeSpotPriceHistoryResponse><spotPriceHistorySet>
      <item>
        <instanceType>p5.48xlarge</instanceType><availabilityZone>us-east-1a</availabilityZone>
        <spotPrice>19.5</spotPrice><timestamp>2026-11-01T00:00:00.000Z</timestamp>
      </item>
      <item>
        <instanceType>p5.48xlarge</instanceType><availabilityZone>us-east-1b</availabilityZone>
        <spotPrice>21.25</spotPrice><timestamp>2026-11-01T00:00:00.000Z</timestamp>
      </item>
    </spotPriceHistorySet></DescribeSpotPriceHistoryResponse>

- request: GET /locations/1.0/aws/current/locations.json
  body: { Virginia: { code: us-east-1 } }

- request: GET /pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel/Virginia/Linux/index.json
  body:
    manifest: { currencyCode: USD }
    regions: { Virginia: { row: { Instance Type: p5.48xlarge, price: "55.04" } } }
