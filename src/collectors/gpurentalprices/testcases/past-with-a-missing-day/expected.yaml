rows: [{ provider: lambda, price_per_hour: 4 }]
past:
  since: 2026-09-01T00:00:00Z
  until: 2026-09-04T00:00:00Z
  snapshots:
    - at: 2026-09-01T07:00:00Z
      rows: [{ provider: lambda, price_per_hour: 5 }, { provider: crusoe }]
    - at: 2026-09-03T06:30:00Z
      rows: [{ provider: lambda, price_per_hour: 4.5 }]
      rejected: [could not read "crusoe"]
