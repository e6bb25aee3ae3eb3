# Simulated.
- request: GET /slurm/v0.0.42/nodes
  body:
    nodes:
      - { name: idle, state: [MIXED], gres: "gpu:h100:8(S:0-1)", gres_used: "gpu:h100:0(IDX:N/A)" }
      - { name: some, state: [MIXED], gres: "gpu:h100:8(S:0-1)", gres_used: "gpu:h100:3(IDX:0,2-3)" }
      - { name: no-type, state: [MIXED], gres: "gpu:4", gres_used: "gpu:(null):4(IDX:0-3)" }
      - {
          name: two-types,
          state: [MIXED],
          gres: "gpu:l4:2,gpu:l40s:2",
          gres_used: "gpu:l4:1(IDX:0),gpu:l40s:2(IDX:2-3)",
        }
      - {
          name: shards-by-gpu,
          state: [MIXED],
          gres: "gpu:l4:4,shard:l4:32",
          gres_used: "gpu:l4:1(IDX:0),shard:l4:3(0/8,2/8,0/8,1/8)",
        }
      - { name: shards, state: [MIXED], gres: "gpu:l4:4,shard:32", gres_used: "gpu:l4:0(IDX:N/A),shard:9" }
      - { name: mps, state: [MIXED], gres: "gpu:l4:2,mps:200", gres_used: "gpu:l4:0(IDX:N/A),mps:50" }
      - { name: more-than-it-has, state: [MIXED], gres: "gpu:l4:2,shard:16", gres_used: "gpu:l4:2(IDX:0-1),shard:1" }
      - { name: free-slices, state: [MIXED], gres: "gpu:a100_3g.20gb:4", gres_used: "gpu:a100_3g.20gb:0(IDX:N/A)" }
      - { name: held-slices, state: [MIXED], gres: "gpu:a100_3g.20gb:4", gres_used: "gpu:a100_3g.20gb:1(IDX:0)" }
      - { name: not-consumed, state: [MIXED], gres: "gpu:l4:no_consume:2", gres_used: "gpu:l4:0" }
      - { name: not-said, state: [MIXED], gres: "gpu:l4:2", gres_used: "" }
      - { name: garbled, state: [MIXED], gres: "gpu:l4:2", gres_used: "gpu:l4:many" }
