rows:
  - { cluster_id: sound, cluster_state: unknown, replica_id: r1, state: up }
rejected:
  - lists a replica with no usable id
  - answered 404
  - has no list of replicas
