rows:
  - cluster: slurm
    cluster_state: up
    replica_id: worker-0
    node_id: i-0abc
    gpu: H100 80GB SXM
    gpu_count: 8
    state: up
    details: { instance_type: p5.48xlarge }
  - { replica_id: worker-1, node_id: null, details: { instance_type: null } }
