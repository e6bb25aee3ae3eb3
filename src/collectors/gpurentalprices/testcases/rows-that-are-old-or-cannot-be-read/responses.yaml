- request: GET /data/latest.json
  body:
    generated_at: "2026-09-03T00:04:00Z"
    offers:
      - &row { provider: lambda, gpu: b200, vram_gb: 180, usd_hr: 5, kind: on-demand, fetched_at: "2026-09-03T00:03Z" }
      - { <<: *row, gpu: h200, vram_gb: 141, fetched_at: "2026-09-02T23:58Z" }
      - { <<: *row, gpu: a10, vram_gb: 24, fetched_at: null }
      - { <<: *row, provider: crusoe }
      - { <<: *row, provider: ovh, fetched_at: "2026-09-02T00:10Z" }
      - { <<: *row, provider: vultr, kind: auction }
      - { <<: *row, provider: together, usd_hr: 0 }
      - { <<: *row, provider: coreweave, min_gpus: 0.5 }
    providers:
      crusoe: { ok: false, stale: true }
