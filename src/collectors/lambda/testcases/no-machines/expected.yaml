rows:
  - { cluster_state: stopped, replica_id: null }
