rows:
  - { replica_id: a, state: up, status: in_service }
  - { replica_id: b, state: down, status_reason: "Drained: Epilog error" }
