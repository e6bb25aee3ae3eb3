- request: GET /v2/pods?includeClusterPods=true&cursor=second
  body:
    pagination: { hasNextPage: false, nextCursor: null }
    pods:
      - &pod
        id: r-exited
        name: server
        status: EXITED
        cloud: SECURE
        dataCenterId: US-KS-2
        gpu: { id: NVIDIA GeForce RTX 4090, count: 2 }
        cost: 0
        env: { HF_KEY: must-not-leak }
        args: --login must-not-leak
        registry: must-not-leak
        ssh: { proxy: { username: must-not-leak } }
      - { <<: *pod, id: r-cpu, status: STARTING, gpu: null, cost: 0.06 }
      - { <<: *pod, id: r-error, status: ERROR }

- request: GET /v2/pods?includeClusterPods=true
  body:
    pagination: { hasNextPage: true, nextCursor: second }
    pods:
      - { <<: *pod, id: r-running, status: RUNNING, cloud: COMMUNITY, cost: 0.68, runtime: { uptime: 77 } }
