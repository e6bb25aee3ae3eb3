rows:
  - {
      cloud_id: p5e.48xlarge,
      gpu: H200 141GB SXM,
      market: list_spot,
      price_per_gpu_hour: 3,
      details: { interruptions: 5-10% },
    }
  - { cloud_id: g6f.large, price_per_hour: 0.0009, details: { interruptions: null } }
rejected: ['"p9.48xlarge" are not known']
