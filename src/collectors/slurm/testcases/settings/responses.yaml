- request: GET /slurm/v0.0.44/nodes
  body:
    errors: []
    nodes:
      - { name: whole, state: [IDLE], gres: "gpu:8" }
      - { name: short, state: [MIXED], gres: "gpu:7" }
      - { name: sliced, state: [IDLE], gres: "gpu:1g.10gb:56" }
      - { name: draining, gres: "gpu:8", state: [MIXED, DRAIN], reason: "Xid 79" }
      - { name: planned, gres: "gpu:8", state: [IDLE, DRAIN], reason: "Planned firmware update" }
      - { name: unplanned, gres: "gpu:8", state: [IDLE, DRAIN], reason: "Unplanned power cut" }
