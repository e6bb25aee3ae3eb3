rows:
  - provider: crusoe
    cloud_id: A100_sxm4_80Gx8
    gpu: A100 80GB SXM
    gpu_count: 8
    market: on_demand
    region: us-east1-a
    country: US
    price_per_hour: 15.6
    price_per_gpu_hour: 1.95
    currency: USD
    in_stock: true
    interconnect_type: null
    vcpus: 96
    memory_gb: 960
    disk_gb: 7680
    details: { nvlink: true, deployment_type: vm }
    identity: '{"cloud":"crusoe","cloudType":"a100-80gb-sxm-ib.8x","gpu":"A100_80G","gpuCount":8,"market":"on_demand","region":"us-east1-a","shadeType":"A100_sxm4_80Gx8"}'
  - { market: spot, region: us-east1-a, price_per_hour: null, in_stock: true, details: { stated_hourly_price: 9.6 } }
  - { market: on_demand, region: london-1, country: GB, price_per_hour: 15.6, in_stock: false }
  - { provider: verda, gpu: RTX PRO 6000 96GB PCIe, region: null, country: null, price_per_hour: 1.79, in_stock: true }
  - { provider: hyperstack, gpu: H100 80GB PCIe, gpu_count: 2, region: null, price_per_hour: 3.9, in_stock: false }
rejected: [has no usable rental_type]
