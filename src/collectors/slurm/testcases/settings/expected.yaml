rows:
  - { replica_id: whole, state: up, gpu: H100 80GB SXM, replicas_wanted: 6, cluster_state: degraded }
  - { replica_id: short, state: down, gpu_count: 8, status_reason: "GPUs are missing: 7 of 8 listed" }
  - { replica_id: sliced, state: up, gpu_count: 8 }
  - { replica_id: draining, state: down, status: draining, status_reason: "Draining: Xid 79" }
  - { replica_id: planned, state: maintenance, status: drained, status_reason: "Drained: Planned firmware update" }
  - { replica_id: unplanned, state: down, status: drained }
