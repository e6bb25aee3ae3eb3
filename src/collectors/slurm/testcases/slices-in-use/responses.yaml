# Simulated.
- request: GET /slurm/v0.0.42/nodes
  body:
    nodes:
      - { name: one-profile, state: [MIXED], gres: "gpu:a100_1g.10gb:28", gres_used: "gpu:a100_1g.10gb:8(IDX:0-7)" }
      - {
          name: mixed,
          state: [MIXED],
          gres: "gpu:a100:2,gpu:a100_3g.40gb:2,gpu:a100_1g.10gb:8",
          gres_used: "gpu:a100:1(IDX:0),gpu:a100_3g.40gb:2(IDX:2-3),gpu:a100_1g.10gb:2(IDX:4-5)",
        }
