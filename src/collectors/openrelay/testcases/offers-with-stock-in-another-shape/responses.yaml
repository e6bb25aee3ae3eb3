- request: GET /v1/gpu-models
  body: [{ id: rtx-4090, name: RTX 4090, vramGb: 24, hidden: false }]

- request: GET /v1/pricing
  body: { gpu: [{ gpuModelId: rtx-4090, tier: community, pricePerHourCents: 35 }] }

- request: GET /v1/gpu-availability
  body: [{ gpuModelId: rtx-4090, pools: [{ kind: vm, free: 2 }] }]
