rows:
  - { replica_id: empty, gpus_allocated: 0 }
  # A pod that is starting or being deleted holds its GPUs, and one that has finished does not.
  - { replica_id: phases, gpus_allocated: 3 }
  - { replica_id: init-containers, gpus_allocated: 3 }
  - { replica_id: sidecar, gpus_allocated: 4 }
  - { replica_id: garbled, gpus_allocated: null }
  - { replica_id: other-claims, gpus_allocated: 0 }
  # Eleven shares need two cards at the least.
  - { replica_id: shares, gpu_count: 8, gpus_allocated: 2 }
  - { replica_id: shares-of-unknown-cards, gpu_count: null, gpus_allocated: null }
  # One card is held whole, and the slices have 7 of the other two cards' 14 units.
  - { replica_id: slices, gpu_count: 4, gpus_allocated: 2 }
  - { replica_id: other-plugin, gpus_allocated: null }
  # Two slices of one card count once, and a monitor's access holds nothing.
  - { replica_id: dra, gpu_count: 4, gpus_allocated: 2 }
