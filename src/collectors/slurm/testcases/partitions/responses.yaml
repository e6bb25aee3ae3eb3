- request: GET /slurm/v0.0.44/nodes
  body:
    nodes:
      - { name: a, state: [IDLE], gres: "gpu:8", partitions: [all, train] }
      - { name: b, state: [DOWN], gres: "gpu:8", partitions: [all] }
      - { name: c, state: [DOWN], gres: "gpu:8", partitions: [] }
      - { state: [IDLE], gres: "gpu:8", partitions: [train] }

- request: GET /slurm/v0.0.44/partitions
  body: { partitions: [{ name: all }, { name: train }, { name: burst }] }
