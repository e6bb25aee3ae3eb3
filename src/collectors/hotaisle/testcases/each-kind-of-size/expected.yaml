rows:
  - {
      provider: hotaisle,
      cloud_id: 8-cores,
      gpu: MI300X 192GB OAM,
      price_per_hour: 2.5,
      currency: USD,
      country: US,
      in_stock: true,
      memory_gb: 200,
    }
  - { cloud_id: 13-cores, in_stock: false }
  - { gpu: MI355X 288GB OAM, gpu_count: 8, market: on_demand, price_per_gpu_hour: 2.5, prepaid_hours: 8 }
