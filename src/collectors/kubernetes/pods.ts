/**
 * Adds up the devices that pods hold on each node. A pod's variables, arguments and annotations may hold secrets, so
 * nothing but its node, its phase and its resources is ever looked at.
 */
import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { type Fields, fields, identifier, isFields, listOfFields } from '../../model/values.ts';
import { mayBeGpuResource, quantity } from './node.ts';
import { listPages } from './pages.ts';

const FINISHED_PHASES = ['Succeeded', 'Failed'];
/** The server then sends only the pods that can hold a device. */
const LIVE_ON_A_NODE = ['spec.nodeName!=', ...FINISHED_PHASES.map((phase) => `status.phase!=${phase}`)].join(',');

/** What the pods of one node hold. */
export interface Holdings {
  /** The number of devices, by the name of their resource. It is NaN where a pod's number cannot be read. */
  devices: Map<string, number>;
  /** Whether a pod has a ResourceClaim, through which DRA may have given it GPUs. */
  hasClaims: boolean;
}

/** Kubernetes requires a request for devices to equal their limit, and lets a pod leave the request out. */
function resourcesOf(container: Fields): Fields {
  const { requests, limits } = fields(container.resources);
  return { ...fields(requests), ...fields(limits) };
}

/** Counts as the scheduler does. Init containers run one at a time, but a sidecar among them stays for the pod's life. */
function devicesHeld(name: string, containers: Fields[], initContainers: Fields[]): number {
  const devicesOf = (container: Fields) => quantity(resourcesOf(container)[name]) ?? Number.NaN;
  let bySidecars = 0;
  let mostDuringInit = 0;
  for (const container of initContainers) {
    mostDuringInit = Math.max(mostDuringInit, bySidecars + devicesOf(container));
    if (container.restartPolicy === 'Always') bySidecars += devicesOf(container);
  }
  const byContainers = containers.reduce((total, container) => total + devicesOf(container), 0);
  return Math.max(mostDuringInit, bySidecars + byContainers);
}

/** A pod holds its devices from the time at which it is given a node, and still does while it is being deleted. */
function addPod(byNode: Map<string, Holdings>, pod: Fields): void {
  const { spec } = pod;
  if (!isFields(spec)) throw new PollError('bad_response', 'The list of pods has an item that is no pod.');
  const status = fields(pod.status);
  const nodeName = identifier(spec.nodeName);
  if (!nodeName || FINISHED_PHASES.includes(identifier(status.phase) ?? '')) return;
  const holdings = byNode.get(nodeName) ?? { devices: new Map<string, number>(), hasClaims: false };
  byNode.set(nodeName, holdings);

  // DRA can also meet a request that is written as one for a device plugin.
  const isMetByDra = status.extendedResourceClaimStatus !== undefined;
  holdings.hasClaims ||= isMetByDra || listOfFields(spec.resourceClaims).length > 0;
  if (isMetByDra) return;

  const containers = listOfFields(spec.containers);
  const initContainers = listOfFields(spec.initContainers);
  const names = new Set([...containers, ...initContainers].flatMap((container) => Object.keys(resourcesOf(container))));
  for (const name of [...names].filter(mayBeGpuResource)) {
    const held = devicesHeld(name, containers, initContainers);
    if (held !== 0) holdings.devices.set(name, (holdings.devices.get(name) ?? 0) + held);
  }
}

/** Returns the holdings of each node that has a pod. It throws unless it has seen every pod. */
export async function listHoldings(http: Http): Promise<Map<string, Holdings>> {
  const byNode = new Map<string, Holdings>();
  const request = { path: '/api/v1/pods', kind: 'PodList', fieldSelector: LIVE_ON_A_NODE, isExtra: true } as const;
  for await (const items of listPages(http, request)) {
    for (const item of items) addPod(byNode, fields(item));
  }
  return byNode;
}
