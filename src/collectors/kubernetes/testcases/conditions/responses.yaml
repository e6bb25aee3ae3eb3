# Simulated. A condition is a fault only at the status that is known to be bad.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata: { name: not-ready, creationTimestamp: &old "2025-01-01T00:00:00Z" }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - { type: Ready, status: "False", reason: KubeletNotReady, message: PLEG is not healthy }
      - metadata: { name: silent, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [{ type: Ready, status: "Unknown", reason: NodeStatusUnknown }]
      - metadata: { name: never-reported, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: []
      - metadata: { name: harmless, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - &ready { type: Ready, status: "True" }
            - { type: EtcdIsVoter, status: "True" }
            - { type: CWActive, status: "True" }
            - { type: KernelDeadlock, status: "False" }
            - { type: KernelReady, status: "True" }
            - { type: GpuMemWatch, status: "Unknown" }
      - metadata: { name: problem-detector, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: FrequentKubeletRestart, status: "True" }
      # The fault that a monitor names says more than its effects do.
      - metadata: { name: eks, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "7" }
          conditions:
            - { type: Ready, status: "False" }
            - { type: AcceleratedHardwareReady, status: "False", reason: NvidiaXID79Error, message: Fell off the bus }
      - metadata: { name: eks-monitor-failed, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: AcceleratedHardwareReady, status: "False", reason: DCGMError }
      - metadata: { name: nvsentinel, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: GpuNvlinkWatch, status: "True" }
      - metadata: { name: gke, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: XidCriticalError, status: "True" }
      - metadata: { name: nebius, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: NebiusGPUError, status: "True" }
      - metadata: { name: coreweave, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: GPUFallenOffBus, status: "True" }
      - metadata:
          name: coreweave-triage
          creationTimestamp: *old
          labels:
            node.coreweave.cloud/state: triage
        status: &healthy
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [*ready]
      - metadata: { name: new-but-faulty, creationTimestamp: "2999-01-01T00:00:00Z" }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: SysLogsXIDError, status: "True" }

- { request: GET /api/v1/pods, status: 403 }
