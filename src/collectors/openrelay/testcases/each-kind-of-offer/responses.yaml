- request: GET /v1/gpu-models
  request_headers: { authorization: Bearer test-api-key }
  body:
    - { id: 7c1e-a, name: RTX 4090, manufacturer: NVIDIA, vramGb: 24, hidden: false }
    - { id: 7c1e-b, name: RTX 3090, vramGb: 24, hidden: false }
    - { id: 7c1e-c, name: H100, vramGb: 80, hidden: true }
    - { id: 7c1e-d, name: A100, vramGb: 40, hidden: false }

- request: GET /v1/pricing
  body:
    gpu:
      - { gpuModelId: 7c1e-a, tier: community, pricePerHourCents: 35 }
      - { gpuModelId: 7c1e-b, tier: community, pricePerHourCents: 18 }
      - { gpuModelId: 7c1e-b, tier: secure, pricePerHourCents: 26 }
      - { gpuModelId: 7c1e-c, tier: community, pricePerHourCents: 190 }
      # Only this list names the L4.
      - { gpuModelId: 7c1e-e, tier: community, pricePerHourCents: 40, gpuModelName: L4, vramGb: 24 }
      - { gpuModelId: 7c1e-f, tier: community, pricePerHourCents: 0.4, gpuModelName: T4 }
    cpu: [{ resourceSize: small, pricePerHourCents: 2 }]

- request: GET /v1/gpu-availability
  body:
    # Enough GPUs are free for the largest size, but not on one node.
    - gpuModelId: 7c1e-a
      vm:
        totalGpus: 16
        freeGpus: 9
        maxPlaceableGpus: 4
        placeableGpuCounts: [1, 4]
        tileLattice: [1, 2, 4, 8]
        nodes: [{ nodeId: must-not-leak, freeGpus: 4 }]
        offers: [{ unitSizes: null }]
      cluster: { totalGpus: 3, freeGpus: 2, maxPlaceableGpus: 1 }
    - gpuModelId: 7c1e-b
      vm: &one { totalGpus: 1, freeGpus: 1, maxPlaceableGpus: 1, placeableGpuCounts: [1] }
      cluster: &none { totalGpus: 0, freeGpus: 0, maxPlaceableGpus: 0, placeableGpuCounts: null }
    - { gpuModelId: 7c1e-c, vm: *one, cluster: *one }
    # The A100 has no price.
    - { gpuModelId: 7c1e-d, vm: *one, cluster: *none }
