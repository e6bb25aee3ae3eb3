# Made up, in the shape of a recorded answer.
- request: GET /v2/on-demand/rental-options
  body:
    - &option
      enabled: true
      costPerHourCents: 301
      providerCostPerHourCents: 200
      region: us-west-9
      gpuCount: 1
      gpuType: h100
      gpuFormFactor: sxm5
      connectionType: ethernet
      ethernetVariant: normal
      machineType: virtual-machine
      nodes: [{ gpuCount: 1, ramGb: 200, storageGb: 700, vcpuCount: 16 }]
    - { <<: *option, region: ca-west-9, gpuFormFactor: pcie, totalAvailable: 3 }
    - { <<: *option, region: eu-south-9, enabled: false, totalAvailable: 3 }
    - { <<: *option, gpuCount: 8, gpuType: h200, costPerHourCents: 3000, ethernetVariant: rocev2, totalAvailable: 7 }
    - enabled: true
      costPerHourCents: 4800
      region: uk-north-9
      gpuCount: 16
      gpuType: rtx-6000-pro
      gpuFormFactor: pcie
      connectionType: infiniband
      machineType: bare-metal
      nodes: [{ gpuCount: 8, ramGb: 1000, storageGb: 9000 }, { gpuCount: 8, ramGb: 1000, storageGb: 9000 }]
    - { <<: *option, gpuType: b200, machineType: container, enabled: null }
