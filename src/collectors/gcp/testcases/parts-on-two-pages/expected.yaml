# 8 × 10 + 208 × 0.025000001 + 1872 × 0.002 + 6000 × 0.073 ÷ 730. The machine is not sold in us-west2, and the smaller ones only as spot.
rows:
  - {
      cloud_id: a3-highgpu-8g,
      gpu: H100 80GB SXM,
      gpu_count: 8,
      market: list,
      in_stock: null,
      price_per_hour: 89.544,
      currency: USD,
      region: us-central1,
      country: US,
      vcpus: 208,
      memory_gb: 1872,
      disk_gb: 6000,
    }
rejected: ['"Nvidia Z900 GPU" are not known']
