- request: GET /v1/whoami
  request_headers: { authorization: Bearer test-api-key }
  body: { principalType: api_key, organizationId: org_1 }

- request: GET /v1/orgs/org_1/clusters?limit=100&cursor=a%2Bb
  body: { items: [{ id: paused }], nextCursor: "" }

- request: GET /v1/orgs/org_1/clusters?limit=100
  body: { items: [{ id: chat/1 }], nextCursor: a+b }

- request: GET /v1/clusters/chat%2F1/detail
  body:
    name: chat
    status: running
    statusReason: Xid 79
    createdAt: "2025-01-01T00:00:00Z"
    gpuModel: { name: NVIDIA H100, vramGb: 80, formFactor: sxm }
    gpusPerReplica: 8
    replicaCount: 3
    deployToken: must-not-leak
    envVars: { HF_TOKEN: must-not-leak }
    notes: must-not-leak
    replicas:
      - &replica
        id: healthy
        status: running
        healthy: true
        createdAt: "2025-01-01T00:00:00Z"
        nodeId: node-1
        nodeHostname: host-1
        nodeRegion: us-east
        diskUsedBytes: 8589934592
        diskTotalBytes: 1099511627776
        newSecret: must-not-leak
      - { <<: *replica, id: flag-beats-status, healthy: false, consecutiveFailures: 4, gpuCount: 4 }
      - { <<: *replica, id: terminated, status: terminated }

- request: GET /v1/clusters/paused/detail
  body: { status: stopped, replicaCount: 2 }
