rows:
  - { date: "2025-03-14", currency: USD, per_euro: 1.25 }
  - { date: "2025-03-14", currency: IDR, per_euro: 17000.5 }
