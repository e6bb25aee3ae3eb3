- request: GET /openapi/v3
  body: { paths: { /slurm/v0.0.36/nodes: {}, /slurm/v0.0.37/nodes: {} } }
