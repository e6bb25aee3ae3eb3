rows:
  - { gpu: T4 16GB PCIe, region: us-east-1-lim-1, country: null, price_per_hour: 0.1, details: { interruptions: null } }
rejected: [has no region us-gov-west-1]
