rows:
  - { replica_id: idle, gpus_allocated: 0 }
  - { replica_id: some, gpus_allocated: 3 }
  - { replica_id: no-type, gpus_allocated: 4 }
  - { replica_id: two-types, gpus_allocated: 3 }
  # One card is held whole, and two have shards.
  - { replica_id: shards-by-gpu, gpus_allocated: 3 }
  # Nine shards need two cards at the least.
  - { replica_id: shards, gpus_allocated: 2 }
  - { replica_id: mps, gpus_allocated: 1 }
  - { replica_id: more-than-it-has, gpus_allocated: 2 }
  - { replica_id: free-slices, gpus_allocated: 0 }
  # Nothing says how many cards these slices are of.
  - { replica_id: held-slices, gpus_allocated: null }
  - { replica_id: not-consumed, gpus_allocated: null }
  - { replica_id: not-said, gpus_allocated: null }
  - { replica_id: garbled, gpus_allocated: null }
