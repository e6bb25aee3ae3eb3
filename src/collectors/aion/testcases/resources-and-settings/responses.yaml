- request: GET /api/v1/accounts/acc/projects/prj/gpu-clusters/one
  request_headers: { x-api-key: test-api-key, x-account-id: acc }
  body:
    cluster:
      name: training
      status: running
      metadata: must-not-leak
      resources:
        - &vm { external_id: r1, name: vm-1, resource_type: vm, status: Serving, created_at: "2025-01-01T00:00:00Z" }
        - { <<: *vm, external_id: r2, status: FAILED }
        - { <<: *vm, external_id: r3, status: frobnicating }
        - { <<: *vm, external_id: disk, resource_type: volume }

- request: GET /api/v1/accounts/acc/projects/prj/gpu-clusters/bare
  body: { cluster: { status: error } }
