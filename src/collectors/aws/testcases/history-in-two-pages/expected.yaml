rows:
  - { gpu: H100 80GB SXM, market: list_spot, region: us-east-2, data_center: use2-az2, price_per_gpu_hour: 3 }
  - {
      data_center: use2-az1,
      price_per_gpu_hour: 2.5,
      country: US,
      details: { zone_name: us-east-2a, interruptions: ">20%" },
    }
rejected: ['"p9.48xlarge" are not known']
