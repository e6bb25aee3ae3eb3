# Simulated. A condition is a fault unless all its codes are harmless or ignored.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata:
          name: quarantined-for-imex
          creationTimestamp: &old "2025-01-01T00:00:00Z"
          annotations: { quarantineHealthEvent: '[{"errorCode":["DCGM_FR_IMEX_UNHEALTHY"]}]' }
        spec: { unschedulable: true }
        status: &healthy
          capacity: { nvidia.com/gpu: "4" }
          allocatable: { nvidia.com/gpu: "4" }
          conditions: [&ready { type: Ready, status: "True" }]
      - metadata: { name: idle, creationTimestamp: *old }
        status:
          <<: *healthy
          conditions:
            - *ready
            - type: GpuNvlinkWatch
              status: "True"
              message: "ErrorCode:DCGM_FR_IMEX_UNHEALTHY GPU:0;ErrorCode:DCGM_FR_IMEX_UNHEALTHY GPU:1;"
      - metadata: { name: idle-on-eks, creationTimestamp: *old }
        status:
          <<: *healthy
          conditions:
            - *ready
            - type: AcceleratedHardwareReady
              status: "False"
              reason: DCGMHealthCode122
      - metadata: { name: idle-and-broken, creationTimestamp: *old }
        status:
          <<: *healthy
          conditions:
            - *ready
            - type: GpuNvlinkWatch
              status: "True"
              message: "ErrorCode:DCGM_FR_IMEX_UNHEALTHY GPU:0;ErrorCode:DCGM_FR_NVLINK_DOWN GPU:1"
      - metadata: { name: ignored-code, creationTimestamp: *old }
        status:
          <<: *healthy
          conditions:
            - *ready
            - type: SysLogsXIDError
              status: "True"
              message: "ErrorCode:94 GPU:0"
      - metadata: { name: other-code, creationTimestamp: *old }
        status:
          <<: *healthy
          conditions:
            - *ready
            - type: SysLogsXIDError
              status: "True"
              message: "ErrorCode:94 ErrorCode:79 GPU:0"
      - metadata: { name: ignored-reason, creationTimestamp: *old }
        status:
          <<: *healthy
          conditions:
            - *ready
            - type: AcceleratedHardwareReady
              status: "False"
              reason: NvidiaXID94Error

- { request: GET /api/v1/pods, status: 403 }
