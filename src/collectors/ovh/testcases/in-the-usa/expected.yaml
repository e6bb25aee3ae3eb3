rows:
  - { gpu: V100S 32GB PCIe, price_per_hour: 0.91, currency: USD, country: US, disk_gb: null }
