- request: GET /data/latest.json
  body:
    date: "2026-09-03"
    generated_at: "2026-09-03T07:02:11.500Z"
    offers:
      - &row
        provider: datacrunch
        gpu: h100-sxm
        vram_gb: 80
        usd_hr: 2.9
        kind: on-demand
        source_url: https://prices.example/datacrunch
        fetched_at: "2026-09-03T07:02:01.000Z"
      - { <<: *row, provider: runpod, gpu: a100-pcie-80, usd_hr: 1.25, kind: secure }
      - { <<: *row, provider: aws, gpu: l4, vram_gb: 24, usd_hr: 0.7, min_gpus: 1 }
      - { <<: *row, provider: aws, gpu: l4, vram_gb: 24, usd_hr: 1.50000125, min_gpus: 8 }
      - { <<: *row, provider: aws, gpu: l4, vram_gb: 24, usd_hr: 0.2, kind: spot, region: us-east-1 }
      - { <<: *row, provider: nebius, gpu: h100, source_quote: must-not-leak }
      - { <<: *row, provider: nebius, gpu: rtx-pro-6000, vram_gb: 96, usd_hr: 1.6 }
      - { <<: *row, provider: nebius, gpu: rtx-pro-6000, vram_gb: 24, usd_hr: 0.4 }
      - { <<: *row, provider: salad, kind: community }
      - { <<: *row, provider: lium, kind: marketplace }
      - { <<: *row, provider: modal, kind: serverless }
      - { <<: *row, provider: latitude, kind: reserved, commitment: { type: term, months: 12 } }
    providers:
      datacrunch: { ok: true, stale: false }
