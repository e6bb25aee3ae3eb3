rows:
  - cluster: slurm
    cluster_state: degraded
    replica_id: free
    kind: node
    node_id: null
    node_hostname: rack1-u4
    gpu_name: a100
    gpu_count: 4
    state: up
    status: in_service
    details: { gres: "gpu:a100:4", partitions: "all,train" }
  - { replica_id: drained, state: down, status_reason: "Drained: Xid 79" }
  - { replica_id: silent, state: down, status: not_responding, status_reason: Not responding }
  - { replica_id: dead, state: down, status: not_responding, status_reason: Not responding }
  - { replica_id: reserved, state: maintenance, status_reason: Maintenance reservation }
