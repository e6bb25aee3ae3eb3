# Simulated. Each cloud names its GPUs, pools and spot machines in its own way.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata:
          name: operator
          creationTimestamp: &old "2025-01-01T00:00:00Z"
          labels:
            nvidia.com/gpu.product: Tesla-T4
            nvidia.com/gpu.count: "1"
            nvidia.com/gpu.memory: "15360"
            nvidia.com/gpu.replicas: "0"
            node.kubernetes.io/instance-type: rke2
          annotations: { rke2.io/node-args: must-not-leak }
        spec: { providerID: "rke2://operator" }
        status:
          capacity: { nvidia.com/gpu: "1" }
          allocatable: { nvidia.com/gpu: "1" }
          conditions: [&ready { type: Ready, status: "True" }]
          nodeInfo: { systemUUID: uuid-1, machineID: cloned }
      - metadata:
          name: gke
          creationTimestamp: *old
          labels:
            cloud.google.com/gke-accelerator: nvidia-h100-mega-80gb
            cloud.google.com/gke-nodepool: a3
            cloud.google.com/gke-spot: "true"
            topology.kubernetes.io/region: us-east4
        spec: { providerID: "gce://p/z/gke" }
        status: &healthy
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [*ready]
      - metadata:
          name: eks
          creationTimestamp: *old
          labels:
            node.kubernetes.io/instance-type: p5.48xlarge
            eks.amazonaws.com/nodegroup: train
            eks.amazonaws.com/capacityType: ON_DEMAND
        status: *healthy
      - metadata:
          name: karpenter
          creationTimestamp: *old
          labels:
            karpenter.k8s.aws/instance-gpu-name: t4g
            karpenter.k8s.aws/instance-gpu-count: "2"
            karpenter.sh/capacity-type: spot
        status:
          capacity: { nvidia.com/gpu: "2" }
          allocatable: { nvidia.com/gpu: "2" }
          conditions: [*ready]
      - metadata:
          name: aks
          creationTimestamp: *old
          labels:
            kubernetes.azure.com/accelerator: nvidia
            node.kubernetes.io/instance-type: Standard_ND96isr_H100_v5
        status: *healthy
      - metadata:
          name: aks-unknown-size
          creationTimestamp: *old
          labels:
            kubernetes.azure.com/accelerator: nvidia
            node.kubernetes.io/instance-type: Standard_New
        status: *healthy
      - metadata:
          name: coreweave
          creationTimestamp: *old
          labels:
            gpu.nvidia.com/class: A100_PCIE_80GB
            node.coreweave.cloud/state: production
        status: *healthy
      - metadata:
          name: nebius
          creationTimestamp: *old
          labels:
            nebius.com/gpu-name: L40S
            nebius.com/resource-preset: 1gpu-16vcpu-64gb
        status:
          capacity: { nvidia.com/gpu: "1" }
          allocatable: { nvidia.com/gpu: "1" }
          conditions: [*ready]
      - metadata:
          name: amd
          creationTimestamp: *old
          labels:
            amd.com/gpu.product-name: AMD_Instinct_MI300X_OAM
        status:
          capacity: { amd.com/gpu: "4" }
          allocatable: { amd.com/gpu: "4" }
          conditions: [*ready]
      - metadata: { name: unlabelled, creationTimestamp: *old }
        status: *healthy
      # These have no GPUs, although a device plugin runs on the second.
      - metadata:
          name: cpu
          creationTimestamp: *old
          labels:
            node.kubernetes.io/instance-type: m5.large
        status:
          conditions: [*ready]
      - metadata: { name: cpu-with-plugin, creationTimestamp: *old }
        status:
          capacity: { amd.com/gpu: "0" }
          allocatable: { amd.com/gpu: "0" }
          conditions: [*ready]
- request: GET /apis/resource.k8s.io/v1/resourceslices
  body: { kind: ResourceSliceList, items: [] }

- { request: GET /api/v1/pods, status: 403 }
