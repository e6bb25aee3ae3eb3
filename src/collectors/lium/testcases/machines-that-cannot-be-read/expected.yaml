rows: [{ cloud_id: machine-1 }, { cloud_id: machine-2 }]
rejected: [has no usable tier, has no usable available_gpu_count]
