rows:
  - {
      provider: hyperbolic,
      cloud_id: virtual-machine,
      gpu: H100 80GB SXM,
      price_per_hour: 3.01,
      currency: USD,
      country: US,
      in_stock: true,
      vcpus: 16,
      interconnect_type: Ethernet,
    }
  - { gpu: H100 80GB PCIe, country: CA, in_stock: true }
  - { region: eu-south-9, country: null, in_stock: false }
  - {
      gpu: H200 141GB SXM,
      gpu_count: 8,
      price_per_gpu_hour: 3.75,
      interconnect_type: RoCE,
      in_stock: false,
      memory_gb: null,
    }
  - {
      gpu: RTX PRO 6000 96GB PCIe,
      multi_node: true,
      country: GB,
      interconnect_type: InfiniBand,
      vcpus: null,
      memory_gb: 2000,
    }
rejected: [in_stock]
