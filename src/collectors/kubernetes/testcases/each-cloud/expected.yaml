rows:
  - replica_id: operator
    cluster: kubernetes
    kind: node
    state: up
    gpu: T4 16GB PCIe
    gpu_count: 1
    node_id: uuid-1
    region: null
    details: { provider_id: "rke2://operator" }
  - replica_id: gke
    gpu: H100 80GB SXM
    gpu_count: 8
    node_id: gce://p/z/gke
    region: us-east4
    details: { pool: a3, is_spot: true }
  - { replica_id: eks, gpu: H100 80GB SXM, gpu_count: 8, details: { pool: train, is_spot: false } }
  - { replica_id: karpenter, gpu: T4G 16GB PCIe, gpu_count: 2, details: { is_spot: true } }
  - { replica_id: aks, gpu: H100 80GB SXM, gpu_count: 8 }
  - { replica_id: aks-unknown-size, gpu: null, gpu_count: 8 }
  - { replica_id: coreweave, gpu: A100 80GB PCIe, state: up }
  - { replica_id: nebius, gpu: L40S 48GB PCIe, gpu_count: 1 }
  - { replica_id: amd, gpu: MI300X 192GB OAM, gpu_count: 4, state: up }
  - { replica_id: unlabelled, gpu: null, gpu_count: 8, state: up }
