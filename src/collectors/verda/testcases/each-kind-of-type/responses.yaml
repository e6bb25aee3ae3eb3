- request: POST /v1/oauth2/token
  request_body: '"client_secret":"test-client-secret"'
  body: { access_token: token-that-must-not-leak, token_type: Bearer, expires_in: 3600 }

- request: GET /v1/instance-types
  body:
    - &b300
      instance_type: 2B300.60V
      name: B300 SXM6 268GB
      model: B300
      gpu: { description: 2x B300 SXM6 268GB, number_of_gpus: 2 }
      gpu_memory: { size_in_gigabytes: 536 }
      cpu: { number_of_cores: 60 }
      memory: { size_in_gigabytes: 550 }
      storage: { description: dynamic }
      p2p: 1.8 TB/s
      price_per_hour: "18.50"
      spot_price: "9.248"
      currency: usd
      dynamic_price: null
      max_dynamic_price: "99.00"
      serverless_price: "21.00"
      supported_os: [must-not-leak]
      location_prices: { FIN-03: "17.95" }
    - <<: *b300
      instance_type: 2B300.60V.CC
      gpu: { description: 2x B300 CC SXM6 268GB, number_of_gpus: 2 }
      price_per_hour: "19.40"
      spot_price: null
      location_prices: null
    - &ada
      instance_type: 1RTX6000ADA.10V
      name: RTX6000 Ada 48GB
      gpu: { number_of_gpus: 1 }
      gpu_memory: { size_in_gigabytes: 48 }
      storage: { description: 100GB NVME, size_in_gigabytes: 100 }
      price_per_hour: "0.8030"
      spot_price: "0.2811"
      currency: eur
    # The other spelling is the same offer.
    - { <<: *ada, name: RTX 6000 Ada 48GB }
    - { <<: *ada, instance_type: 1RTX6000ADA.20V, price_per_hour: { amount: "0.9" }, spot_price: null }
    - { instance_type: CPU.4V.16G, name: AMD EPYC, gpu: { number_of_gpus: 0 }, price_per_hour: "0.03", currency: usd }

- request: GET /v1/instance-availability?is_spot=true
  request_headers: { authorization: Bearer token-that-must-not-leak }
  body:
    - { location_code: FIN-03, availabilities: [1RTX6000ADA.10V] }

- request: GET /v1/instance-availability
  request_headers: { authorization: Bearer token-that-must-not-leak }
  body:
    - { location_code: FIN-03, availabilities: [2B300.60V, CPU.4V.16G, 1UNPRICED.1V] }
    - { location_code: ICE-01, availabilities: [2B300.60V] }
