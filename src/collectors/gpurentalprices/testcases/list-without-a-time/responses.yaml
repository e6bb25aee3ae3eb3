- request: GET /data/latest.json
  body:
    offers: [{ provider: lambda, gpu: b200, vram_gb: 180, usd_hr: 5, kind: on-demand }]
