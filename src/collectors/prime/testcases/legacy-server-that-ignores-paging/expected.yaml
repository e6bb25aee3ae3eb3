rows:
  - { gpu: H100 80GB, multi_node: true }
  - { gpu: A100 80GB, multi_node: true }
rejected:
  - An offer has no usable cloudId.
