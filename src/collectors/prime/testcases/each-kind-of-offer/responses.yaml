- request: GET /api/v1/availability/gpus?page=1&page_size=100
  request_headers: { authorization: Bearer test-api-key }
  body:
    totalCount: 15
    items:
      - &plain
        cloudId: plain
        gpuType: H100_80GB
        socket: SXM5
        provider: lambdalabs
        region: united_states
        dataCenter: dc-1
        country: US
        gpuCount: 2
        gpuMemory: 160
        disk: { defaultCount: 100, pricePerUnit: 0.0001, defaultIncludedInPrice: false }
        stockStatus: Available
        security: secure_cloud
        prices: { onDemand: 4, communityPrice: null, isVariable: null, currency: USD }
        images: [ubuntu_22_cuda_12]
        isSpot: null
      - { <<: *plain, cloudId: float-noise, prices: { onDemand: 1.6567999999999998, currency: eur } }
      - { <<: *plain, cloudId: spot, isSpot: true }
      - { <<: *plain, cloudId: community, security: community_cloud, prices: { communityPrice: 3, currency: USD } }
      - { <<: *plain, cloudId: cpu, gpuType: CPU_NODE, gpuCount: 1, gpuMemory: 0 }
      - { <<: *plain, cloudId: total-memory, gpuType: A100, gpuCount: 4, gpuMemory: 160, socket: SXM4 }
      - { <<: *plain, cloudId: no-price, prices: { onDemand: 0, currency: USD } }
      - { <<: *plain, cloudId: no-status, stockStatus: null, region: null }
      - { <<: *plain, cloudId: sold-out, stockStatus: Unavailable }
      - { <<: *plain, cloudId: new-words, stockStatus: Plenty, gpuType: R100_288GB, provider: new }
      - <<: *plain
        cloudId: extras
        vcpu: { defaultCount: 10, pricePerUnit: 0.01, defaultIncludedInPrice: false }
        memory: { defaultCount: 64, pricePerUnit: 1, defaultIncludedInPrice: true }
      - { <<: *plain, cloudId: unpriced-extras, vcpu: { defaultCount: 10, defaultIncludedInPrice: false } }
      - { <<: *plain, cloudId: bad-optionals, interconnect: fast, country: {}, disk: 7 }
      - { <<: *plain, cloudId: new-field, carbon: { grams: 3 } }
      - { <<: *plain, cloudId: no-count, gpuCount: two }
