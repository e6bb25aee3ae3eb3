rows:
  # Eight slices do not fit on one card.
  - { replica_id: one-profile, gpus_allocated: 2 }
  # One card is held whole, and the slices have 8 of the other two cards' 14 units.
  - { replica_id: mixed, gpus_allocated: 3 }
