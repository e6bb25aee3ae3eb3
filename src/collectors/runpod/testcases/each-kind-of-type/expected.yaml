rows:
  - provider: runpod
    cloud_id: NVIDIA H200
    gpu: H200 141GB SXM
    gpu_count: 1
    market: on_demand
    region: US-KS-2
    data_center: US-KS-2
    country: US
    price_per_hour: 3.59
    currency: USD
    stock: high
    identity: '{"cloud":"secure","dataCenter":"US-KS-2","gpuCount":1,"id":"NVIDIA H200"}'
  - { gpu: H200 141GB SXM, data_center: EUR-IS-1, country: IS, stock: low, in_stock: true }
  - { gpu: H200 141GB SXM, data_center: EU-RO-1, country: RO, in_stock: false }
  - { gpu: MI300X 192GB OAM, data_center: CA-MTL-1, country: CA, price_per_hour: 1.99, in_stock: true }
  - { gpu: B200 180GB SXM, data_center: null, price_per_hour: null, in_stock: false }
  - { gpu_model: RTX PRO 6000 slice, gpu_memory_gb: 24, data_center: null, price_per_hour: 0.49, stock: low }
  - { gpu: H200 141GB SXM, gpu_count: 2, market: on_demand, price_per_hour: 7.18, stock: low }
  - { gpu: H200 141GB SXM, gpu_count: 4, market: on_demand, price_per_hour: 14.36, stock: low }
  - { gpu: H200 141GB SXM, gpu_count: 8, market: on_demand, price_per_hour: 28.72, stock: unavailable }
  - { gpu: H200 141GB SXM, gpu_count: 1, market: community, price_per_hour: 2.9, stock: medium }
  - { gpu: H200 141GB SXM, gpu_count: 2, market: community, price_per_hour: 5.8, stock: medium }
rejected: ['"NVIDIA L4" has no usable availability']
