- request: GET /slurm/v0.0.44/nodes
  body:
    errors: []
    nodes:
      - { name: untyped, state: [IDLE], gres: "gpu:4(S:0-1)" }
      - { name: commas-in-brackets, state: [IDLE], gres: "gpu:h200:4(S:0,2),gpu:h200:4(S:1,3)" }
      - { name: two-types, state: [IDLE], gres: "gpu:l4:1,gpu:l40s:2" }
      - { name: shared, state: [IDLE], gres: "shard:l4:64,gpu:l4:2,mps:200,bandwidth:4G" }
      - { name: not-consumed, state: [IDLE], gres: "gpu:t4:no_consume:1" }
      - { name: number-as-type, state: [IDLE], gres: "gpu:4090:2" }
      - { name: driver-name, state: [IDLE], gres: "gpu:nvidia_a100-pcie-40gb:2" }
      - { name: suffix, state: [IDLE], gres: "gpu:1K" }
      # Slices do not tell how many GPUs they were cut from.
      - { name: sliced, state: [IDLE], gres: "gpu:a100:1,gpu:a100_3g.20gb:2" }
      - { name: bare-profile, state: [IDLE], gres: "gpu:1g.5gb:7" }
      # The rest are no GPU nodes.
      - { name: zero, state: [IDLE], gres: "gpu:0" }
      - { name: other-name, state: [IDLE], gres: "gpu_mem:80G" }
      - { name: cpu, state: [IDLE], gres: "", gres_used: "gpu:0" }
