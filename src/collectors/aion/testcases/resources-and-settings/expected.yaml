rows:
  - cluster: training
    cluster_state: degraded
    replicas_wanted: 3
    replica_id: r1
    kind: vm
    node_hostname: vm-1
    state: up
    status: Serving
    gpu: H100 80GB SXM
    gpu_count: 8
  - { replica_id: r2, state: down }
  - { replica_id: r3, state: unknown }
  # With no resources, the cluster's own status gives its state.
  - { cluster: bare, cluster_state: down, replica_id: null, gpu: null }
