feeds: [multi-node-legacy]
filters: { regions: [united_states, canada], gpu_count: 16, data_center_id: a&b }
