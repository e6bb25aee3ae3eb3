rows:
  - { replica_id: fine, state: up }
rejected: [no usable id, no usable id]
