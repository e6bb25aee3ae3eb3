rows:
  - { gpu: H100 80GB SXM, multi_node: true, region: null, price_per_gpu_hour: 2 }
  - { region: canada }
  - { interconnect_type: Infiniband, interconnect_gbps: 3200 }
  - { prepaid_hours: 24, market: on_demand }
  - { prepaid_hours: 8760, market: reserved }
  - { gpu: H100 80GB PCIe }
