rows:
  - cluster_id: chat/1
    cluster: chat
    cluster_state: degraded
    replica_id: healthy
    state: up
    status_reason: null
    node_hostname: host-1
    region: us-east
    gpu: H100 80GB SXM
    gpu_name: NVIDIA H100
    gpu_count: 8
    disk_used_bytes: 8589934592
  - { replica_id: flag-beats-status, state: down, status_reason: Xid 79, gpu_count: 4, failed_health_checks: 4 }
  - { replica_id: terminated, state: stopped }
  - { cluster: paused, cluster_state: stopped, replica_id: null }
