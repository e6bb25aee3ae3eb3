rows:
  - replica_id: not-ready
    status: NotReady
    state: down
    status_reason: "Ready is False (KubeletNotReady): PLEG is not healthy"
  - { replica_id: silent, state: down, status_reason: "Ready is Unknown (NodeStatusUnknown)" }
  - { replica_id: never-reported, state: down, status_reason: "Ready is not reported" }
  - { replica_id: harmless, state: up }
  - { replica_id: problem-detector, state: down, status_reason: "FrequentKubeletRestart is True" }
  - replica_id: eks
    state: down
    status_reason: "AcceleratedHardwareReady is False (NvidiaXID79Error): Fell off the bus"
  - { replica_id: eks-monitor-failed, state: up }
  - { replica_id: nvsentinel, state: down, status_reason: "GpuNvlinkWatch is True" }
  - { replica_id: gke, state: down, status_reason: "XidCriticalError is True" }
  - { replica_id: nebius, state: down, status_reason: "NebiusGPUError is True" }
  - { replica_id: coreweave, state: down, status_reason: "GPUFallenOffBus is True" }
  - { replica_id: coreweave-triage, state: down, status_reason: "CoreWeave's state is triage" }
  - { replica_id: new-but-faulty, state: down }
