- request: GET /openapi/v3
  body:
    paths:
      /slurm/v0.0.43/nodes/: {}
      /slurm/v0.0.45/nodes/: {}
      /slurm/v0.0.42/nodes/: {}
      /slurm/v0.0.46/ping/: {}
      /slurmdb/v0.0.46/jobs/: {}

- request: GET /slurm/v0.0.45/nodes
  body:
    nodes:
      - &node
        name: worker-0
        state: [MIXED, DYNAMIC_NORM]
        next_state_after_reboot: [INVALID]
        gres: gpu:nvidia_h100_80gb_hbm3:8(S:0-1)
        gres_drained: N/A
        gres_used: gpu:nvidia_h100_80gb_hbm3:2(IDX:0-1)
        tres: cpu=128,mem=1500G,billing=128
        instance_id: i-0abc
        instance_type: p5.48xlarge
        boot_time: { set: true, infinite: false, number: 1790000000 }
        reason: ""
        reason_changed_at: { set: true, infinite: false, number: 0 }
      - { <<: *node, name: worker-1, instance_id: "", instance_type: "" }
    meta: { slurm: { release: 26.05.3, cluster: lab } }
    errors: []
    warnings: []
