rows:
  - {
      provider: hydrahost,
      cloud_id: both-markets,
      gpu: H100 80GB SXM,
      market: on_demand,
      price_per_hour: 20,
      currency: USD,
      country: US,
      in_stock: true,
      vcpus: 192,
    }
  - { cloud_id: both-markets, market: spot, price_per_gpu_hour: 2 }
  - { cloud_id: spot-only, market: spot, country: "NO", in_stock: false, details: { stock_status: reserve } }
  - { cloud_id: perhaps-in-dollars, price_per_hour: null, region: Georgia, country: null, in_stock: false }
rejected: [in_stock]
