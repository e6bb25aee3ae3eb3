/** Offers and clusters as the model has them, and as the APIs send them. All of it is made up. */

import { makeOffer } from '../../src/model/offer.ts';

export function offer({ gpu = 'H100 80GB SXM', price_per_hour = 2, currency = 'USD', stock, details, ...more } = {}) {
  const identity = {
    provider: 'acme',
    cloud_id: 'h100',
    gpu_count: 1,
    region: 'united_states',
    data_center: 'dc-1',
    country: 'US',
    ...more,
  };
  const state = { price_per_hour, currency, stock, details };
  return makeOffer({ ...identity, ...state, identity: { ...identity, gpu }, gpu: gpu && { name: gpu } });
}

export const replica = (replica_id, verdict = 'up', more = {}) => ({
  replica_id,
  kind: 'replica',
  node_id: `node-${replica_id}`,
  node_hostname: null,
  region: 'us-east',
  stated_gpu: { name: 'H100 80GB SXM' },
  gpu_count: 8,
  status: verdict,
  status_reason: null,
  verdict,
  created_at: new Date('2025-01-01Z'),
  details: {},
  gauges: null,
  ...more,
});

export const cluster = (replicas, more = {}) => ({
  cluster_id: 'c1',
  cluster: 'serving',
  status: 'running',
  verdict: 'up',
  status_reason: null,
  stated_gpu: { name: 'H100 80GB SXM' },
  gpus_per_replica: 8,
  replicas_wanted: replicas?.length ?? null,
  details: {},
  replicas,
  rejected_replicas: 0,
  ...more,
});

export const primeItem = (cloudId, more = {}) => ({
  cloudId,
  gpuType: 'H100_80GB',
  socket: 'SXM5',
  provider: 'acme',
  region: 'united_states',
  dataCenter: 'dc-1',
  country: 'US',
  gpuCount: 2,
  gpuMemory: 160,
  disk: { defaultCount: 100, pricePerUnit: 0.0001, defaultIncludedInPrice: false },
  stockStatus: 'Available',
  security: 'secure_cloud',
  prices: { onDemand: 4, communityPrice: null, isVariable: null, currency: 'USD' },
  images: ['ubuntu_22_cuda_12'],
  isSpot: null,
  ...more,
});

export const primeItems = (count) => Array.from({ length: count }, (_, index) => primeItem(`c${index}`));

export const openrelayReplica = (id, more = {}) => ({
  id,
  createdAt: '2025-01-01T00:00:00Z',
  gpuCount: 8,
  healthy: true,
  nvlinkEnabled: true,
  status: 'running',
  nodeId: `node-${id}`,
  nodeRegion: 'us-east',
  diskUsedBytes: 2 ** 33,
  diskTotalBytes: 2 ** 40,
  ...more,
});

export const openrelayCluster = (id, replicas = [openrelayReplica(`${id}-1`)], more = {}) => ({
  id,
  name: `name-${id}`,
  status: 'running',
  createdAt: '2025-01-01T00:00:00Z',
  gpuModel: { name: 'NVIDIA H100', vramGb: 80, formFactor: 'sxm' },
  gpusPerReplica: 8,
  replicaCount: replicas.length,
  replicas,
  ...more,
});

export const aionResource = (external_id, status = 'RUNNING', more = {}) => ({
  external_id,
  name: `vm-${external_id}`,
  resource_type: 'vm',
  status,
  created_at: '2025-01-01T00:00:00Z',
  ...more,
});

export const aionCluster = (id, resources, more = {}) => ({
  id,
  name: `name-${id}`,
  status: 'running',
  resources,
  ...more,
});
