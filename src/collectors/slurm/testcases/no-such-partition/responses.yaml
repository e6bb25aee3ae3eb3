- request: GET /slurm/v0.0.44/nodes
  body: { nodes: [{ name: login, state: [IDLE], gres: "", partitions: [all] }], errors: [] }

- request: GET /slurm/v0.0.44/partitions
  body: { partitions: [{ name: all }], errors: [] }
