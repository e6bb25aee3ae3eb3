rows:
  - { replica_id: fine, state: up, gpu: H200 141GB SXM, cluster_state: degraded, replicas_wanted: 6 }
  - { replica_id: short, gpu_count: 8, state: down, status_reason: "GPUs are missing: 7 of 8 are present" }
  - { replica_id: never-had-a-plugin, state: down }
  - { replica_id: own-true, state: down, status_reason: "example.com/LinkFlapping is True" }
  - { replica_id: own-false, state: down, status_reason: "FabricReady is False" }
  - { replica_id: ignored, state: up }
