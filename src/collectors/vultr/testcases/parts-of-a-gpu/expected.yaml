rows:
  - { gpu: A16 16GB PCIe slice 1/8, gpu_model: A16 slice, gpu_memory_gb: 2, price_per_hour: 0.06 }
  # Half of an 80 GB card is no 40 GB card.
  - { gpu: A100 80GB slice 1/2, gpu_memory_gb: 40 }
  - { gpu: A40 48GB PCIe slice 1/4, gpu_memory_gb: 12 }
  - { gpu: A100 80GB PCIe, gpu_count: 2, price_per_gpu_hour: 2.4 }
  - { gpu: H100 80GB, in_stock: true }
