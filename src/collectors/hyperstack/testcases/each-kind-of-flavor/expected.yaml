rows:
  - provider: hyperstack
    cloud_id: n3-H100-NVLinkx8
    gpu: H100 80GB PCIe
    gpu_count: 8
    market: on_demand
    region: CANADA-1
    country: CA
    price_per_hour: 14.04
    price_per_gpu_hour: 1.755
    currency: USD
    in_stock: true
    vcpus: 252
    memory_gb: 1440
    disk_gb: 100
    details: { ephemeral_gb: 6500, discount_applied: true, original_value: 1.95 }
    identity: '{"gpu":"H100-80G-PCIe-NVLink","gpuCount":8,"name":"n3-H100-NVLinkx8","region":"CANADA-1"}'
  - { cloud_id: n3-H100-NVLinkx8-bigroot, disk_gb: 6600, price_per_hour: 14.04, in_stock: false }
  - { cloud_id: n3-H100-NVLinkx8, region: NORWAY-1, country: "NO" }
  - { gpu: L40 48GB PCIe, market: on_demand, country: US, price_per_hour: 2 }
  - { gpu: L40 48GB PCIe, market: spot, price_per_hour: 1.6 }
  - { gpu: B200 180GB SXM, price_per_hour: null, in_stock: true }
  - { gpu: A6000 48GB PCIe, price_per_hour: null }
  - { gpu: H200 141GB SXM, price_per_hour: null }
rejected: ['"n3-L40x4" has no usable stock_available']
