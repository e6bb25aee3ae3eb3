rows:
  - identity: '{"gpus":8,"partNumber":"B98415"}'
    provider: oracle
    gpu: H100 80GB SXM
    gpu_count: 8
    price_per_hour: 80
    price_per_gpu_hour: 10
    currency: USD
    market: list
    in_stock: null
    region: null
  - { gpu: A10 24GB PCIe, gpu_count: 1, price_per_hour: 2 }
  - { gpu: A10 24GB PCIe, gpu_count: 2, price_per_hour: 4 }
  - { gpu: A10 24GB PCIe, gpu_count: 4, price_per_hour: 8 }
  - { gpu: MI355X 288GB OAM, gpu_count: 8, price_per_hour: 68.8 }
  - { gpu_name: H100T, gpu_count: 8, price_per_gpu_hour: 11 }
  - { gpu: V100 16GB SXM, gpu_count: 1 }
  - { gpu: V100 16GB SXM, gpu_count: 2 }
  - { gpu: V100 16GB SXM, gpu_count: 4 }
  - { gpu: V100 16GB SXM, gpu_count: 8 }
  # A part that is not known joins no known GPU's prices.
  - { cloud_id: B999999, gpu_model: OCI Compute GPU H100 Next, gpu_count: 1, price_per_gpu_hour: 12 }
