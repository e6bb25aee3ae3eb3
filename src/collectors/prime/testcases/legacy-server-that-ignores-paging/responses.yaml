- request: GET /api/v1/availability/clusters?regions=canada&regions=united_states&gpu_count=16&data_center_id=a%26b&page_size=500
  body:
    H100_80GB:
      - { cloudId: h, provider: acme, gpuType: H100_80GB, gpuCount: 16, prices: { onDemand: 40, currency: USD } }
      - {}
    A100_80GB:
      - { cloudId: a, provider: acme, gpuType: A100_80GB, gpuCount: 16, prices: { onDemand: 24, currency: USD } }
