rows:
  - { provider: acme, cloud_id: big, gpu: H100 80GB SXM, gpu_count: 8, region: ams, price_per_hour: 16, in_stock: true }
  - { cloud_id: small, gpu: L40S 48GB PCIe, price_per_hour: 0.9, in_stock: false }
