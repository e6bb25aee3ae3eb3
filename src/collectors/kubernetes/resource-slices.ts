/** With dynamic resource allocation (DRA), a node's GPUs are listed in ResourceSlices and not in the Node. */
import type { Http } from '../../http/http.ts';
import { StatusError } from '../../http/status-error.ts';
import { PollError } from '../../model/errors.ts';
import { addToGroup } from '../../model/groups.ts';
import { count, type Fields, fields, identifier, listOfFields, text } from '../../model/values.ts';
import { isFailedRequest } from '../answers.ts';
import { listPages } from './pages.ts';

/** Kubernetes 1.34 brought the first of these versions, and each release before it the next. */
export const API_VERSIONS = ['v1', 'v1beta2', 'v1beta1', 'v1alpha3'];
const GPU_DRIVERS = ['gpu.nvidia.com', 'gpu.amd.com'];
const FAULT_TAINTS = ['gpu.nvidia.com/xid', 'gpu.nvidia.com/gpu-lost'];

/** What the ResourceSlices say of one node. */
export type Dra =
  /** `gpuOfDevice` says, by a device's id, which GPU it is or is a part of. */
  | {
      outcome: 'read';
      gpus: number;
      healthyGpus: number;
      gpuName: string | null;
      gpuOfDevice: Map<string, string | null>;
    }
  /** The cluster serves no ResourceSlices, or the account may not list them. */
  | { outcome: 'not_served' | 'forbidden' }
  | { outcome: 'failed'; error: PollError };

export const NO_DRA_GPUS: Dra = { outcome: 'read', gpus: 0, healthyGpus: 0, gpuName: null, gpuOfDevice: new Map() };

/** A pool is given with its driver, as in `gpu.nvidia.com/node-1`. */
export const deviceId = (pool: string, name: string | null): string => `${pool}/${name}`;

/** One GPU can be listed as several devices: whole, as each of its slices, and for a VM. */
interface Device {
  id: string;
  /** The UUID of the GPU that the device is, or is a part of. A device that gives none is known by its name. */
  gpuId: string | null;
  busId: string | null;
  gpuName: string | null;
  isFaulty: boolean;
}

interface ResourceSlice {
  nodeName: string;
  pool: string;
  generation: number;
  slicesInPool: number;
  devices: Device[];
}

function readDevice(device: Fields, pool: string): Device {
  // Before v1beta2, all but the name was under `basic`.
  const { attributes, taints } = fields(device.basic ?? device);
  const attribute = (name: string) => identifier(fields(fields(attributes)[name]).string);
  return {
    id: deviceId(pool, identifier(device.name)),
    gpuId: attribute('parentUUID') ?? attribute('uuid') ?? identifier(device.name)?.replace(/-mig-.*/, '') ?? null,
    busId: attribute('resource.kubernetes.io/pciBusID') ?? attribute('pcieBusID') ?? attribute('pciAddr'),
    gpuName: attribute('productName'),
    // An Xid that a job has caused gives a taint with no effect.
    isFaulty: listOfFields(taints).some(
      ({ key, effect }) => FAULT_TAINTS.includes(text(key) ?? '') && effect !== 'None',
    ),
  };
}

function readSlice(item: unknown): ResourceSlice | null {
  const spec = fields(fields(item).spec);
  const driver = identifier(spec.driver);
  const nodeName = identifier(spec.nodeName);
  if (!driver || !nodeName || !GPU_DRIVERS.includes(driver)) return null;
  const pool = fields(spec.pool);
  const poolId = `${driver}/${identifier(pool.name)}`;
  return {
    nodeName,
    pool: poolId,
    generation: count(pool.generation) ?? 0,
    slicesInPool: count(pool.resourceSliceCount) ?? 1,
    devices: listOfFields(spec.devices).map((device) => readDevice(device, poolId)),
  };
}

function countGpus(devices: Device[]): Dra {
  // The address on the bus is the only id that a GPU keeps when it is listed for a VM, but not every device gives it.
  const busIds = new Map(devices.filter(({ busId }) => busId).map(({ gpuId, busId }) => [gpuId, busId]));
  const gpuOf = ({ gpuId, busId }: Device) => busId ?? busIds.get(gpuId) ?? gpuId;
  const gpusOf = (some: Device[]) => new Set(some.map(gpuOf)).size;
  const gpus = gpusOf(devices);
  const [gpuName = null] = devices.flatMap((device) => device.gpuName ?? []).sort();
  const healthyGpus = gpus - gpusOf(devices.filter(({ isFaulty }) => isFaulty));
  const gpuOfDevice = new Map(devices.map((device) => [device.id, gpuOf(device)]));
  return { outcome: 'read', gpus, healthyGpus, gpuName, gpuOfDevice };
}

/** A driver replaces the slices of a pool one by one. Only the newest generation counts, and only once it is whole. */
function summarize(nodeName: string, slices: ResourceSlice[]): Dra {
  const newest = new Map<string, number>();
  for (const { pool, generation } of slices) newest.set(pool, Math.max(generation, newest.get(pool) ?? 0));
  const current = slices.filter(({ pool, generation }) => generation === newest.get(pool));
  const sizeOf = (wanted: string) => current.filter(({ pool }) => pool === wanted).length;
  if (current.every(({ pool, slicesInPool }) => sizeOf(pool) >= slicesInPool)) {
    return countGpus(current.flatMap(({ devices }) => devices));
  }
  const message = `The DRA driver of the node ${JSON.stringify(nodeName)} has published only some of its ResourceSlices.`;
  return { outcome: 'failed', error: new PollError('incomplete', message) };
}

async function listSlicesByNode(http: Http, version: string): Promise<Map<string, ResourceSlice[]>> {
  const path = `/apis/resource.k8s.io/${version}/resourceslices`;
  const slicesByNode = new Map<string, ResourceSlice[]>();
  for await (const items of listPages(http, { path, kind: 'ResourceSliceList', isOptional: true })) {
    for (const slice of items.flatMap((item) => readSlice(item) ?? [])) addToGroup(slicesByNode, slice.nodeName, slice);
  }
  return slicesByNode;
}

/**
 * Returns the function that tells what DRA offers on a node. A failure is one of its answers, so that it does not
 * cost the history of the nodes that have no need of DRA.
 */
export async function readResourceSlices(http: Http): Promise<(nodeName: string) => Dra> {
  for (const version of API_VERSIONS) {
    try {
      const slicesByNode = await listSlicesByNode(http, version);
      return (nodeName) => summarize(nodeName, slicesByNode.get(nodeName) ?? []);
    } catch (error) {
      if (!isFailedRequest(error)) throw error;
      if (error instanceof StatusError && error.status === 403) return () => ({ outcome: 'forbidden' });
      if (error.kind !== 'not_found') return () => ({ outcome: 'failed', error });
    }
  }
  return () => ({ outcome: 'not_served' });
}
