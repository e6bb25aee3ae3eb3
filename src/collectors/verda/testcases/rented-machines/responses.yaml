- request: POST /v1/oauth2/token
  body: { access_token: token-that-must-not-leak, token_type: Bearer, expires_in: 3600 }

- request: GET /v1/instances
  body:
    - &machine
      id: v-running
      hostname: lake-1
      description: must-not-leak
      status: running
      location: FIN-02
      instance_type: 8H100.80S.176V
      gpu: { description: 8x H100 SXM5 80GB, number_of_gpus: 8 }
      gpu_memory: { size_in_gigabytes: 640 }
      price_per_hour: "17.52"
      is_spot: false
      contract: PAY_AS_YOU_GO
      jupyter_token: must-not-leak
    - { <<: *machine, id: v-spot, status: discontinued, is_spot: true }
    - { <<: *machine, id: v-off, status: offline, contract: LONG_TERM, price_per_hour: 12 }
    - { <<: *machine, id: v-error, status: error, gpu: { number_of_gpus: 8 } }
    - { <<: *machine, id: v-cpu, instance_type: CPU.4V.16G, gpu: { description: "", number_of_gpus: 0 } }
