rows:
  - {
      provider: gpuai,
      cloud_id: offer-a,
      gpu: H100 80GB SXM,
      gpu_count: 8,
      market: on_demand,
      region: us-east,
      price_per_gpu_hour: 2.5,
      currency: USD,
      in_stock: true,
      vcpus: 96,
      memory_gb: 900,
      disk_gb: 200,
      details: { deployment_type: vm },
    }
  - { cloud_id: offer-b, market: community, price_per_hour: 14, in_stock: true }
  - { cloud_id: offer-c, gpu_model: RTX 5090, gpu_count: 1, market: on_demand, price_per_hour: 0.5, in_stock: false }
  - { cloud_id: offer-d, market: spot, country: null }
