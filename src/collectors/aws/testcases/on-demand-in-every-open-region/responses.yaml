- request: GET /locations/1.0/aws/current/locations.json
  body:
    EU (Stockholm): { code: eu-north-1, type: AWS Region }
    US East (Ohio): { code: us-east-2, type: AWS Region }
    Europe (Soon): { code: eu-east-9, type: AWS Region }
    AWS GovCloud (US): { code: us-gov-west-1, type: AWS Region }
    Peru (Lima): { code: us-east-1-lim-1, type: AWS Local Zone }

- request: GET /pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel/EU%20(Stockholm)/Linux/index.json
  body:
    manifest: { currencyCode: USD }
    regions:
      EU (Stockholm):
        a:
          {
            Instance Type: p5.48xlarge,
            price: "60.0000000000",
            vCPU: "192",
            Memory: 2048 GiB,
            Storage: 8 x 3840 GB SSD,
          }
        b: { Instance Type: p5.4xlarge, price: "7.5000000000", Memory: 256.0 GiB, Storage: 1x3840 NVMe SSD }
        c: { Instance Type: g6f.2xlarge, price: "0.5000000000", Storage: EBS only }
        d: { Instance Type: p5e.48xlarge, price: "0.0000000000" }
        e: { Instance Type: inf2.xlarge, price: "0.8000000000", Instance Family: Machine Learning ASIC Instances }
        f: { Instance Type: z9.xlarge, price: "9.0000000000", Instance Family: GPU instance }

- request: GET /pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel/US%20East%20(Ohio)/Linux/index.json
  body:
    manifest: { currencyCode: USD }
    regions:
      US East (Ohio):
        a: { Instance Type: g6e.16xlarge, price: "7.0000000000" }
        b: { Instance Type: g7e.12xlarge, price: "8.0000000000" }
        c: { Instance Type: g6e.16xlarge, price: on request }

- request: GET /pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel/Europe%20(Soon)/Linux/index.json
  status: 404
