- request: GET /v2/catalog/gpus?include=AVAILABILITY&product=POD&cloud=SECURE&count=1
  request_headers: { authorization: Bearer test-api-key }
  body:
    gpus:
      - &h200
        id: NVIDIA H200
        name: H200 SXM
        memory: 141
        secure: true
        community: true
        price: { secure: 3.59, community: 2.9 }
        maxCount: { secure: 8, community: 2 }
        availability: HIGH
        dataCenters:
          - { id: US-KS-2, name: US-KS-2, availability: HIGH }
          - { id: EUR-IS-1, name: EUR-IS-1, availability: LOW }
          - { id: EU-RO-1, name: EU-RO-1, availability: NONE }
        token: must-not-leak
      # The overall word disagrees with the data centre's. The community price is a placeholder.
      - &mi300x
        id: AMD Instinct MI300X OAM
        name: MI300X
        memory: 192
        secure: true
        community: false
        price: { secure: 1.99, community: 0.5 }
        maxCount: { secure: 1, community: 8 }
        availability: NONE
        dataCenters: [{ id: CA-MTL-1, name: CA-MTL-1, availability: LOW }]
      # It has the flag for the community cloud, but no pod there.
      - &b200
        id: NVIDIA B200
        name: B200
        memory: 180
        secure: true
        community: true
        price: { secure: 0, community: 5.98 }
        maxCount: { secure: 1, community: 0 }
        availability: NONE
      - id: NVIDIA RTX PRO 6000 Blackwell Server Edition MIG 1g.24gb
        name: PRO 6000 MIG 24GB
        memory: 24
        secure: true
        price: { secure: 0.49 }
        maxCount: { secure: 1 }
        availability: LOW
      - { id: NVIDIA L4, secure: true, price: { secure: 0.39 }, maxCount: { secure: 1 }, availability: WAITLIST }

- request: GET /v2/catalog/gpus?include=AVAILABILITY&product=POD&cloud=SECURE&count=8
  body:
    gpus: [{ <<: *h200, availability: NONE, dataCenters: null }, *mi300x]

- request: GET /v2/catalog/gpus?include=AVAILABILITY&product=POD&cloud=SECURE
  body:
    gpus: [{ <<: *h200, availability: LOW, dataCenters: null }, *mi300x]

- request: GET /v2/catalog/gpus?include=AVAILABILITY&product=POD&cloud=COMMUNITY
  body:
    gpus: [{ <<: *h200, availability: MEDIUM, dataCenters: null }, *mi300x, *b200]
