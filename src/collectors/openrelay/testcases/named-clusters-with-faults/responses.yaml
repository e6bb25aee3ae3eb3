- request: GET /v1/clusters/sound/detail
  body:
    { status: running, replicaCount: 2, replicas: [{ id: r1, status: running, healthy: true }, { status: running }] }

- request: GET /v1/clusters/hidden/detail
  status: 404
  body: { error: Not found }

- request: GET /v1/clusters/no-list/detail
  body: { status: running, replicaCount: 2 }
