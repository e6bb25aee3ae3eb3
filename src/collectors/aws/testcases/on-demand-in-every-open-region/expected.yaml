rows:
  - {
      cloud_id: p5.48xlarge,
      gpu: H100 80GB SXM,
      gpu_count: 8,
      market: list,
      in_stock: null,
      price_per_gpu_hour: 7.5,
      currency: USD,
      region: eu-north-1,
      country: SE,
      vcpus: 192,
      memory_gb: 2048,
      disk_gb: 30720,
      interconnect_type: EFA,
      interconnect_gbps: 3200,
    }
  - { cloud_id: p5.4xlarge, gpu_count: 1, memory_gb: 256, disk_gb: 3840, interconnect_type: null }
  - { cloud_id: g6f.2xlarge, gpu_model: L4 slice, price_per_hour: 0.5, disk_gb: null }
  - { cloud_id: g6e.16xlarge, gpu: L40S 48GB PCIe, gpu_count: 1, country: US }
  - { cloud_id: g7e.12xlarge, gpu: RTX PRO 6000 96GB PCIe, gpu_count: 2 }
rejected: ['"z9.xlarge" are not known', has no usable price, no file of on-demand prices for eu-east-9]
