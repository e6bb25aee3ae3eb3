error: bad_response
past:
  since: 2027-01-01T00:00:00Z
  until: 2027-01-01T00:20:30Z
  snapshots:
    - at: 2027-01-01T00:00:00Z
      rows: [{ replica_id: a, state: up, gpus_busy: 8 }, { replica_id: b, state: up }]
    - at: 2027-01-01T00:05:00Z
      rows: [{ state: down, gpu_count: 8, gpus_busy: 0 }, { state: unknown }]
    - at: 2027-01-01T00:15:00Z
      rows: [{ state: up, gpus_busy: 3 }, { state: unknown }]
