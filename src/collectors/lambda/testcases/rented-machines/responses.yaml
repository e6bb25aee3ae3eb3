- request: GET /api/v1/instances
  request_headers: { authorization: Bearer test-api-key }
  body:
    data:
      - &machine
        id: m-active
        name: trainer
        hostname: head-1
        status: active
        ip: 203.0.113.9
        private_ip: 10.19.0.4
        region: { name: us-west-1, description: "California, USA" }
        instance_type:
          name: gpu_8x_h100_sxm5
          gpu_description: H100 (80 GB SXM5)
          price_cents_per_hour: 2392
          specs: { gpus: 8 }
        jupyter_token: must-not-leak
        jupyter_url: https://jupyter.example/?token=must-not-leak
        tags: [{ key: team, value: must-not-leak }]
      - { <<: *machine, id: m-booting, status: booting, hostname: null }
      - { <<: *machine, id: m-unhealthy, status: unhealthy, hostname: ip-10-19-0-4 }
      - { <<: *machine, id: m-preempted, status: Preempted }
      - { <<: *machine, id: m-ended, status: terminated }
      - { <<: *machine, id: m-reserved, is_reserved: true }
      - { <<: *machine, id: m-new-word, status: napping }
      - <<: *machine
        id: m-cpu
        instance_type: { name: cpu_4x, gpu_description: N/A, price_cents_per_hour: 20, specs: { gpus: 0 } }
