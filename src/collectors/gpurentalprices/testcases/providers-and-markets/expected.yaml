rows:
  - identity: '{"gpu":"h100-sxm","gpus":1,"market":"list","provider":"datacrunch","vram_gb":80}'
    provider: verda
    cloud_id: datacrunch/h100-sxm
    gpu: H100 80GB SXM
    gpu_count: 1
    price_per_hour: 2.9
    currency: USD
    market: list
    in_stock: null
    region: null
    details: { source_url: "https://prices.example/datacrunch" }
  - { provider: runpod, gpu: A100 80GB PCIe, market: list }
  - { provider: aws, gpu: L4 24GB PCIe, gpu_count: 1, price_per_hour: 0.7 }
  - { provider: aws, gpu_count: 8, price_per_hour: 12.00001 }
  - { provider: aws, market: list_spot, region: us-east-1 }
  - { gpu: H100 80GB, form_factor: null }
  - { gpu: RTX PRO 6000 96GB PCIe, price_per_hour: 1.6 }
  - { gpu_model: RTX PRO 6000 slice, gpu_memory_gb: 24, price_per_hour: 0.4 }
