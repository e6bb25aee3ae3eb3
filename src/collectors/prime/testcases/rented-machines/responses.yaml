- request: GET /api/v1/pods?offset=2
  body:
    total_count: 6
    data:
      - &pod
        id: p-installing
        name: finetune
        providerType: datacrunch
        status: ACTIVE
        installationStatus: PENDING
        gpuName: H100_80GB
        gpuCount: 2
        socket: SXM5
        priceHr: 4.5
        stoppedPriceHr: 0.1
        jupyterPassword: must-not-leak
        sshConnection: [must-not-leak@203.0.113.9]
        ip: [null]
      - { <<: *pod, id: p-broken, installationStatus: FAILED, installationFailure: cannot log in with must-not-leak }
      - { <<: *pod, id: p-stopped, status: STOPPED }
      - { <<: *pod, id: p-error, status: ERROR, priceHr: null, providerType: null }

- request: GET /api/v1/pods?offset=0&limit=100
  body:
    total_count: 6
    data:
      - { <<: *pod, id: p-spot, installationStatus: FINISHED, isSpot: true }
      - { <<: *pod, id: p-cpu, installationStatus: null, gpuName: CPU_NODE, gpuCount: 1 }
