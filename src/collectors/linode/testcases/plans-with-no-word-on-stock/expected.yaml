rows:
  - { cloud_id: g1-gpu-rtx6000-1, market: on_demand, in_stock: true }
  - { gpu: RTX PRO 6000 96GB PCIe, market: list, in_stock: null, region: null, price_per_hour: 5 }
  - { market: list, in_stock: null, region: id-cgk, country: ID, price_per_hour: 6, interconnect_type: RDMA }
