rows:
  - { replica_id: a, state: up }
rejected: ['no partition "trian"', no usable id]
