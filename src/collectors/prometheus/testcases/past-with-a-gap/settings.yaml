backfill: 0s
