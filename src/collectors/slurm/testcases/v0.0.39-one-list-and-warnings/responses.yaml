# The version is in the settings, so /openapi/v3 is not asked.
- request: GET /slurm/v0.0.39/nodes
  body:
    meta: { Slurm: { release: 23.02.7 } }
    errors: []
    warnings: [{ description: A warning does no harm, source: nodes }]
    nodes:
      - { name: a, state: [ALLOCATED], gres: "gpu:v100:4", boot_time: 1790000000, reason: "" }
      - { name: b, state: [IDLE, DRAIN], gres: "gpu:v100:4", boot_time: 1790000000, reason: Epilog error }
