- request: POST /
  request_body: [Action=DescribeInstances&, us-east-1]
  body: |
    <?xml version="1.0" encoding="UTF-8"?>
    <DescribeInstancesResponse xmlns="http://ec2.amazonaws.com/doc/2016-11-15/">
      <reservationSet><item><ownerId>must-not-leak</ownerId><instancesSet>
        <item>
          <instanceId>i-spot</instanceId><instanceType>p5.48xlarge</instanceType>
          <instanceState><name>running</name></instanceState><placement><availabilityZone>us-east-1a</availabilityZone></placement>
          <instanceLifecycle>spot</instanceLifecycle>
        </item>
      </instancesSet></item></reservationSet>
    </DescribeInstancesResponse>

- request: POST /
  status: 403
  body: <Response><Errors><Error><Code>UnauthorizedOperation</Code><Message>Not allowed</Message></Error></Errors></Response>
