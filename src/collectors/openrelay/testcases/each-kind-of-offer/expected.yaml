rows:
  - provider: openrelay
    cloud_id: 7c1e-a
    gpu: RTX 4090 24GB PCIe
    gpu_count: 1
    market: community
    region: null
    price_per_hour: 0.35
    currency: USD
    in_stock: true
    details: { pool: vm, tier: community }
    identity: '{"gpu":"RTX 4090","gpuCount":1,"id":"7c1e-a","pool":"vm","tier":"community"}'
  - { gpu_count: 2, price_per_hour: null, in_stock: false, details: { pool: vm, stated_cents_per_hour: 35 } }
  - { gpu_count: 4, price_per_hour: null, in_stock: true, details: { pool: vm } }
  - { gpu_count: 8, price_per_hour: null, in_stock: false, details: { pool: vm } }
  - { gpu_count: 1, price_per_hour: 0.35, in_stock: true, multi_node: false, details: { pool: cluster } }
  - { gpu_count: 2, price_per_hour: null, in_stock: false, details: { pool: cluster } }
  - { gpu: RTX 3090 24GB PCIe, market: community, price_per_hour: 0.18, in_stock: true, details: { pool: vm } }
  - { gpu: RTX 3090 24GB PCIe, market: community, in_stock: false, details: { pool: cluster } }
  - { gpu: RTX 3090 24GB PCIe, market: on_demand, price_per_hour: 0.26, in_stock: true, details: { pool: vm } }
  - { gpu: RTX 3090 24GB PCIe, market: on_demand, in_stock: false, details: { pool: cluster } }
  - { gpu: L4 24GB PCIe, market: list, price_per_hour: 0.4, in_stock: null }
  - { gpu: A100 40GB, price_per_hour: null, in_stock: true }
  - { gpu: A100 40GB, price_per_hour: null, in_stock: false }
rejected: ['"7c1e-f" has no usable tier or price']
