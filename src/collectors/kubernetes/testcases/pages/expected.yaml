rows:
  - { replica_id: a, state: up }
  - { replica_id: b, state: up }
