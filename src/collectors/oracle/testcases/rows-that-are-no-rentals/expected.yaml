rows: [{ cloud_id: B98415, price_per_gpu_hour: 10 }]
