- request: GET /slurm/v0.0.44/nodes
  body:
    nodes: [{ name: a, state: [IDLE], gres: "gpu:8" }]
    errors: [{ description: Failure to query nodes, error_number: -1, error: Unspecified error, source: nodes }]
