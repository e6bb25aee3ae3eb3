now: 2027-01-01T00:01:00Z
rows:
  - { replica_id: fine, node_hostname: fine, gpu: H100 80GB SXM, gpu_count: 8, state: up, gpus_busy: 2.5 }
  - { replica_id: short, gpu_count: 8, state: down, status_reason: "GPUs are missing: 7 of 8 shown", gpus_busy: 0 }
  - { replica_id: swapped, gpu_count: 1, state: up, gpus_busy: null }
  - { replica_id: remap, state: down, status_reason: "Row remap failed: GPU 1 (GPU-r1)" }
  - { replica_id: amd, gpu_name: AMD Instinct MI300X, status_reason: "GPU is unhealthy: GPU 3", gpus_busy: null }
  - { replica_id: silent, gpu_count: 4, state: unknown, details: { silent_since: "2026-12-31T23:00:00.000Z" } }
rejected: [Set host_label]
