rows:
  - {
      provider: koyeb,
      gpu: A100 80GB SXM,
      gpu_count: 2,
      market: list,
      price_per_hour: 4.1,
      currency: USD,
      country: DE,
      in_stock: null,
      memory_gb: 300,
      details: { kind: container },
    }
  - { region: eu, country: null }
  - { gpu: RTX PRO 6000 96GB PCIe, country: US }
rejected: [the GPU's name says 2]
