- request: GET /data/snapshots/2026-09-01.json
  body:
    generated_at: "2026-09-01T07:00:00Z"
    offers:
      - &row { provider: lambda, gpu: b200, vram_gb: 180, usd_hr: 5, kind: on-demand }
      - { <<: *row, provider: crusoe }
- request: GET /data/snapshots/2026-09-02.json
  status: 404
  body: "404: Not Found"
- request: GET /data/snapshots/2026-09-03.json
  body:
    generated_at: "2026-09-03T06:30:00Z"
    offers: [{ <<: *row, usd_hr: 4.5 }, { <<: *row, provider: crusoe }]
    providers:
      crusoe: { ok: false, stale: true }
- request: GET /data/latest.json
  body:
    generated_at: "2026-09-04T07:00:00Z"
    offers: [{ <<: *row, usd_hr: 4 }]
