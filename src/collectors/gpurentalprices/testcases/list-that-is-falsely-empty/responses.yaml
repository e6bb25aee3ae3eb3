- request: GET /data/latest.json
  body: { generated_at: "2026-09-03T07:00:00Z", offers: [], providers: {} }
