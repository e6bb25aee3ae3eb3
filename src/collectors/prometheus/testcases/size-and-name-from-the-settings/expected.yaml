rows:
  - { replica_id: whole, gpu_name: MI300X, gpu_count: 8, state: up, replicas_wanted: 3, cluster_state: degraded }
  - { replica_id: short, gpu_count: 8, state: down, details: { most_gpus: 7 } }
