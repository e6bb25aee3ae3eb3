rows:
  - { replica_id: future, state: stopped, status: future }
  - { replica_id: asleep, state: stopped, status: powered_down }
  - { replica_id: falling-asleep, state: stopped, status: powered_down }
  - {
      replica_id: never-woke,
      state: down,
      status: failed_to_start,
      status_reason: "Failed to start: ResumeTimeout reached",
    }
  - { replica_id: waking, state: starting, status: powering_up }
  - { replica_id: planned-reboot, state: maintenance, status: rebooting }
  - { replica_id: forced-reboot, state: down, status: rebooting, status_reason: "Rebooting: Xid 48 : reboot issued" }
  - { replica_id: reboot-timed-out, state: down, status: down }
  - { replica_id: down, state: down, status: down, status_reason: "Down: Fan failed" }
  - { replica_id: error, state: down, status: down, status_reason: "Down" }
  - { replica_id: silent-with-jobs, state: down, status: not_responding, status_reason: "Not responding" }
  - { replica_id: answers-again, state: down, status: not_responding, status_reason: "Not responding" }
  - {
      replica_id: lost-gpu,
      state: down,
      status: gpus_missing,
      status_reason: "GPUs are missing: gres/gpu count reported lower than configured (7 < 8)",
    }
  - {
      replica_id: lost-memory,
      state: down,
      status: invalid_registration,
      status_reason: "Invalid registration: Low RealMemory",
    }
  - { replica_id: failing, state: down, status: failing, status_reason: "Failing: ECC errors" }
  - { replica_id: drained, state: down, status: drained, status_reason: "Drained: Kill task failed" }
  - { replica_id: draining, state: up, status: draining }
  - { replica_id: last-job-ending, state: up, status: draining }
  - { replica_id: reserved, state: maintenance, status: maintenance }
  - { replica_id: reserved-and-drained, state: down, status: drained }
  - { replica_id: reserved-and-silent, state: down, status: not_responding }
  - { replica_id: unregistered, state: unknown, status: unknown }
  - { replica_id: unregistered-and-draining, state: unknown, status: unknown }
  - { replica_id: invalid, state: unknown, status: invalid }
  - { replica_id: held, state: up, status: in_service }
  - { replica_id: asked-to-stop, state: up, status: in_service }
