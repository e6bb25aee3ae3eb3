- request: GET /slurm/v0.0.44/nodes
  body:
    errors: []
    nodes:
      - { name: future, gres: "gpu:8", state: [FUTURE] }
      - { name: asleep, gres: "gpu:8", state: [IDLE, CLOUD, POWERED_DOWN, NOT_RESPONDING] }
      - { name: falling-asleep, gres: "gpu:8", state: [IDLE, POWERING_DOWN] }
      - { name: never-woke, gres: "gpu:8", state: [DOWN, CLOUD, POWERED_DOWN], reason: "ResumeTimeout reached" }
      - { name: waking, gres: "gpu:8", state: [ALLOCATED, POWERING_UP, NOT_RESPONDING] }
      - {
          name: planned-reboot,
          gres: "gpu:8",
          state: [DOWN, DRAIN, REBOOT_ISSUED],
          reason: "Reboot ASAP : reboot issued",
        }
      - { name: forced-reboot, gres: "gpu:8", state: [DOWN, REBOOT_ISSUED], reason: "Xid 48 : reboot issued" }
      - { name: reboot-timed-out, gres: "gpu:8", state: [DOWN], reason: "Reboot ASAP : reboot timed out" }
      - { name: down, gres: "gpu:8", state: [DOWN], reason: "Fan failed" }
      - { name: error, gres: "gpu:8", state: [ERROR] }
      - { name: silent-with-jobs, gres: "gpu:8", state: [ALLOCATED, NOT_RESPONDING] }
      - { name: answers-again, gres: "gpu:8", state: [DOWN], reason: "Not responding" }
      - {
          name: lost-gpu,
          gres: "gpu:8",
          state: [IDLE, DRAIN, INVALID_REG],
          reason: "gres/gpu count reported lower than configured (7 < 8)",
        }
      - { name: lost-memory, gres: "gpu:8", state: [MIXED, DRAIN, INVALID_REG], reason: "Low RealMemory" }
      - { name: failing, gres: "gpu:8", state: [ALLOCATED, FAIL], reason: "ECC errors" }
      - { name: drained, gres: "gpu:8", state: [IDLE, DRAIN], reason: "Kill task failed" }
      - { name: draining, gres: "gpu:8", state: [MIXED, DRAIN], reason: "Xid 79" }
      - { name: last-job-ending, gres: "gpu:8", state: [IDLE, COMPLETING, DRAIN], reason: "Xid 79" }
      - { name: reserved, gres: "gpu:8", state: [ALLOCATED, MAINTENANCE, RESERVED] }
      # A maintenance reservation hides no fault.
      - { name: reserved-and-drained, gres: "gpu:8", state: [IDLE, DRAIN, MAINTENANCE], reason: "Xid 79" }
      - { name: reserved-and-silent, gres: "gpu:8", state: [IDLE, MAINTENANCE, NOT_RESPONDING] }
      - { name: unregistered, gres: "gpu:8", state: [UNKNOWN] }
      - { name: unregistered-and-draining, gres: "gpu:8", state: [UNKNOWN, DRAIN], reason: "Xid 79" }
      - { name: invalid, gres: "gpu:8", state: [INVALID] }
      - { name: held, gres: "gpu:8", state: [IDLE, PLANNED, RESERVED, BLOCKED, PERFCTRS, EXTERNAL] }
      - { name: asked-to-stop, gres: "gpu:8", state: [MIXED, REBOOT_REQUESTED, POWER_DOWN, A_NEW_FLAG] }
