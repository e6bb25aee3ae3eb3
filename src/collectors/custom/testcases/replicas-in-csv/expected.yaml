rows:
  - { cluster: lab, cluster_state: degraded, replica_id: a, state: up, status: serving, gpu_count: 8 }
  - { replica_id: b, state: down, status: Failed }
  - { replica_id: c, state: maintenance, status: null }
  - { replica_id: d, state: unknown, status: resting }
