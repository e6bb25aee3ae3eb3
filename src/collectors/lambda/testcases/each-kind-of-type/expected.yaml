rows:
  - provider: lambda
    cloud_id: gpu_8x_h100_sxm5
    gpu: H100 80GB SXM
    gpu_count: 8
    market: on_demand
    region: us-south-2
    country: US
    price_per_hour: 23.92
    price_per_gpu_hour: 2.99
    currency: USD
    in_stock: true
    vcpus: 208
    memory_gb: 1800
    disk_gb: 22528
    identity: '{"gpu":"H100 (80 GB SXM5)","gpuCount":8,"name":"gpu_8x_h100_sxm5","region":"us-south-2"}'
  - { gpu: H100 80GB SXM, region: asia-northeast-1, country: JP, price_per_hour: 23.92, in_stock: true }
  - { gpu: RTX 6000 24GB PCIe, gpu_count: 2, country: null, price_per_hour: 1, in_stock: true }
  - { gpu: A100 40GB SXM, region: null, price_per_hour: 1.29, stock: unavailable }
  - { gpu: A100 80GB SXM, region: null, price_per_gpu_hour: 1.79, stock: unavailable }
  - { gpu: V100 16GB, price_per_gpu_hour: 0.55, stock: unavailable }
  - { gpu: GH200 96GB, price_per_hour: 1.49, stock: unavailable }
rejected: ['"gpu_1x_a10" has no usable regions']
