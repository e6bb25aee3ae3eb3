rows:
  - cloud_id: plain
    provider: lambda
    gpu: H100 80GB SXM
    gpu_name: H100_80GB
    gpu_count: 2
    multi_node: false
    market: on_demand
    price_per_hour: 4
    price_per_gpu_hour: 2
    currency: USD
    extras_per_hour: 0.01
    in_stock: true
    # Stored history depends on this text. A change to it needs a migration.
    identity: '{"cloudId":"plain","country":"US","dataCenter":"dc-1","gpuCount":2,"gpuType":"H100_80GB","provider":"lambdalabs","region":"united_states","security":"secure_cloud","socket":"sxm"}'
  - { cloud_id: float-noise, price_per_hour: 1.6568, currency: EUR }
  - { cloud_id: spot, market: spot, price_per_hour: 4 }
  - { cloud_id: community, market: community, price_per_hour: 3 }
  - { cloud_id: cpu, gpu: null, form_factor: null, gpu_count: 0, price_per_gpu_hour: null }
  - { cloud_id: total-memory, gpu: A100 40GB SXM }
  - { cloud_id: no-price, price_per_hour: null, price_per_gpu_hour: null }
  - { cloud_id: no-status, stock: available, in_stock: true, region: null }
  - { cloud_id: sold-out, stock: unavailable, in_stock: false }
  - { cloud_id: new-words, stock: plenty, gpu: R100 288GB SXM, provider: new }
  - { cloud_id: extras, extras_per_hour: 0.11, vcpus: 10, memory_gb: 64 }
  - { cloud_id: unpriced-extras, extras_per_hour: null }
  - { cloud_id: bad-optionals, interconnect_gbps: null, country: null, disk_gb: null }
  - { cloud_id: new-field, details: { carbon: { grams: 3 }, socket: SXM5, images: [ubuntu_22_cuda_12] } }
rejected:
  - The offer "no-count" has no usable gpuCount.
