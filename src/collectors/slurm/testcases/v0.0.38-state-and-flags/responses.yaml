- request: GET /openapi/v3
  request_headers: &headers { x-slurm-user-name: monitor, x-slurm-user-token: test-api-key }
  body:
    paths: { /slurm/v0.0.38/nodes: {}, "/slurm/v0.0.38/node/{node_name}": {}, /slurm/v0.0.37/nodes: {} }

- request: GET /slurm/v0.0.38/nodes
  request_headers: *headers
  body:
    meta: { Slurm: { release: 22.05.8 } }
    errors: []
    nodes:
      - &node
        name: free
        hostname: rack1-u4
        state: idle
        state_flags: []
        gres: gpu:a100:4
        partitions: [train, all]
        boot_time: 1790000000
        reason: ""
        reason_changed_at: 0
        reason_set_by_user: null
        comment: must-not-leak
        extra: must-not-leak
      # A drained node still calls its state idle.
      - { <<: *node, name: drained, state_flags: [DRAIN], reason: Xid 79 }
      - { <<: *node, name: silent, state_flags: [NOT_RESPONDING] }
      - { <<: *node, name: dead, state: down, state_flags: [NOT_RESPONDING], reason: Not responding }
      - { <<: *node, name: reserved, state_flags: [MAINTENANCE, RESERVED] }
      - { <<: *node, name: login, state: down, gres: "" }
