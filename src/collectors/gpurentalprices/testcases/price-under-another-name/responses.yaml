- request: GET /data/latest.json
  body:
    generated_at: "2026-09-03T07:00:00Z"
    offers: [{ provider: lambda, gpu: b200, vram_gb: 180, usd_per_hour: 5, kind: on-demand }]
