/** Simulated Kubernetes nodes. */

export const H100_LABELS = { 'nvidia.com/gpu.product': 'NVIDIA-H100-80GB-HBM3', 'nvidia.com/gpu.count': '8' };
export const READY = { type: 'Ready', status: 'True' };

export const gpuStatus = (capacity, allocatable = capacity) => ({
  capacity: { 'nvidia.com/gpu': String(capacity) },
  allocatable: { 'nvidia.com/gpu': String(allocatable) },
});

export const gpuNode = (name, labels = H100_LABELS, status = gpuStatus(8)) => ({
  metadata: { name, labels, creationTimestamp: '2025-01-01T00:00:00Z' },
  status: { conditions: [READY], ...status },
});

/** A pod that holds some GPUs of a node, and has a secret among its variables. */
export const gpuPod = (name, nodeName, gpus) => ({
  metadata: { name },
  spec: {
    nodeName,
    containers: [
      {
        name: 'train',
        image: 'train',
        env: [{ name: 'WAREHOUSE', value: 'must-not-leak' }],
        resources: { limits: { 'nvidia.com/gpu': String(gpus) } },
      },
    ],
  },
});

/** A kubeconfig whose current context is "lab". */
export const kubeconfig = (cluster, user) => ({
  'current-context': 'lab',
  contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'me' } }],
  clusters: [{ name: 'lab', cluster }],
  users: [{ name: 'me', user }],
});

/** A kubeconfig's user whose plugin is a script for Node. */
export const pluginUser = (script, more) => ({
  exec: { apiVersion: 'client.authentication.k8s.io/v1', command: process.execPath, args: ['-e', script], ...more },
});

/** A ResourceSlice in which NVIDIA's DRA driver lists a node's GPUs. */
export const gpuSlice = (nodeName, gpus, pool = {}) => ({
  metadata: { name: `${nodeName}-gpus` },
  spec: {
    driver: 'gpu.nvidia.com',
    nodeName,
    pool: { name: nodeName, generation: 1, resourceSliceCount: 1, ...pool },
    devices: Array.from({ length: gpus }, (_, n) => ({
      name: `gpu-${n}`,
      attributes: { uuid: { string: `GPU-${n}` }, productName: { string: 'NVIDIA H100 80GB HBM3' } },
    })),
  },
});
