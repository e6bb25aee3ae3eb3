# Simulated. A cordon is maintenance only while nothing else is wrong.
- request: GET /api/v1/nodes
  body:
    kind: NodeList
    items:
      - metadata: { name: cordoned, creationTimestamp: &old "2025-01-01T00:00:00Z" }
        spec: { unschedulable: true }
        status: &healthy
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [&ready { type: Ready, status: "True" }]
      - metadata: { name: cordoned-and-broken, creationTimestamp: *old }
        spec: { unschedulable: true }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "7" }
          conditions: [*ready]
      - metadata:
          name: quarantined
          creationTimestamp: *old
          annotations: { quarantineHealthEvent: must-not-leak }
        spec: { unschedulable: true }
        status: *healthy
      - metadata:
          name: coreweave
          creationTimestamp: *old
          annotations: { node.coreweave.cloud/cordonReason: firmware }
        spec: { unschedulable: true }
        status: *healthy
      - metadata: { name: nebius-announced, creationTimestamp: *old }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: NebiusMaintenanceScheduled, status: "True" }
      - metadata: { name: nebius-cordoned, creationTimestamp: *old }
        spec: { unschedulable: true }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions:
            - *ready
            - { type: NebiusMaintenanceScheduled, status: "True" }
      - metadata: { name: aws-scheduled, creationTimestamp: *old }
        spec: { taints: [{ key: aws-node-termination-handler/scheduled-maintenance }] }
        status: *healthy
      - metadata: { name: scaled-down, creationTimestamp: *old }
        spec: { taints: [{ key: ToBeDeletedByClusterAutoscaler }] }
        status:
          capacity: { nvidia.com/gpu: "8" }
          allocatable: { nvidia.com/gpu: "8" }
          conditions: [{ type: Ready, status: "Unknown" }]
      - metadata: { name: gke-preempted, creationTimestamp: *old }
        spec: { taints: [{ key: cloud.google.com/impending-node-termination }] }
        status: *healthy
      - metadata: { name: karpenter, creationTimestamp: *old }
        spec: { unschedulable: true, taints: [{ key: karpenter.sh/disrupted }] }
        status: *healthy
      - metadata: { name: aws-spot, creationTimestamp: *old }
        spec: { taints: [{ key: aws-node-termination-handler/spot-itn }] }
        status: *healthy
      - metadata: { name: aws-scaled-in, creationTimestamp: *old }
        spec: { taints: [{ key: aws-node-termination-handler/asg-lifecycle-termination }] }
        status: *healthy
      - metadata:
          name: deleted
          creationTimestamp: *old
          deletionTimestamp: "2999-01-01T00:00:00Z"
        status: *healthy
      # These were marked long ago, and their removal is held up.
      - metadata: { name: held-up, creationTimestamp: *old, deletionTimestamp: &long-ago "2025-02-01T00:00:00Z" }
        spec: { unschedulable: true }
        status: *healthy
      - metadata: { name: held-up-by-value, creationTimestamp: *old }
        spec: { taints: [{ key: ToBeDeletedByClusterAutoscaler, value: "1738368000" }] }
        status: *healthy
      - metadata: { name: held-up-by-time, creationTimestamp: *old }
        spec: { taints: [{ key: karpenter.sh/disrupted, timeAdded: *long-ago }] }
        status: *healthy
      - metadata: { name: held-up-and-dead, creationTimestamp: *old, deletionTimestamp: *long-ago }
        status:
          <<: *healthy
          conditions: [{ type: Ready, status: "Unknown" }]
      # None of these taints means removal.
      - metadata: { name: candidate, creationTimestamp: *old }
        spec:
          {
            taints:
              [
                { key: DeletionCandidateOfClusterAutoscaler },
                { key: aws-node-termination-handler/rebalance-recommendation },
              ],
          }
        status: *healthy
      - metadata: { name: standing-taints, creationTimestamp: *old }
        spec: { taints: [{ key: nvidia.com/gpu }, { key: kubernetes.azure.com/scalesetpriority }] }
        status: *healthy

- { request: GET /api/v1/pods, status: 403 }
