rows:
  - { replica_id: time-sliced, gpu: H100 80GB SXM, gpu_count: 8, state: up }
  - { replica_id: renamed, gpu_count: 8, state: up }
  - { replica_id: gke-shared, gpu_count: 2, state: up }
  - replica_id: shared-unhealthy
    state: down
    status_reason: "GPUs are unhealthy: 70 of 80 shares or slices are allocatable"
  - { replica_id: shared-missing, state: down, status_reason: "GPUs are missing: 7 of 8 are present" }
  - { replica_id: mig-single, gpu: A100 40GB SXM, gpu_count: 8, state: up }
  - { replica_id: mig-large-shared, gpu: H100 80GB SXM, gpu_count: 8, state: up }
  - { replica_id: mig-size-unknown, gpu_count: null, state: up }
  - { replica_id: mig-mixed, gpu_count: 8, state: up }
  - { replica_id: mig-unhealthy, state: down }
  - { replica_id: gke-mig, gpu_count: null, state: up }
  - { replica_id: vgpu, gpu: A16 16GB PCIe slice 4Q, gpu_count: 1, state: up }
  - { replica_id: amd-partitions, gpu_count: 8, state: up }
