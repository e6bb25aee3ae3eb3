/** Reads the few parts of a Node that matter, out of the tens of kilobytes that it has. */
import { SECOND_MS } from '../../model/duration.ts';
import { count, type Fields, fields, identifier, instant, listOfFields, MAX_COUNT, text } from '../../model/values.ts';

/** The names of the resources under which device plugins offer GPUs. */
const RESOURCE_NAMES = {
  /** Resources that count whole GPUs, unless the node's labels say that they are shared or sliced. */
  plain: /^(nvidia|amd)\.com\/gpu$/,
  shared: /^nvidia\.com\/gpu\.shared$/,
  /** NVIDIA's MIG slices and AMD's partitions. */
  sliced: /^(nvidia\.com\/mig-.+|amd\.com\/[a-z]px_nps\d)$/,
  /** A GPU for VMs is named after its chip, as in `GA102GL_A10`. So are its sound card and its NVSwitches. */
  passthrough: /^nvidia\.com\/(pgpu$|(G[A-Z]|TU|AD)\d{3}(?!.*(AUDIO|USB|SWITCH)))/,
  vgpu: /^nvidia\.com\/(NVIDIA|GRID)_/,
};
const RESOURCE_KINDS = ['plain', 'shared', 'sliced', 'passthrough', 'vgpu'] as const;

export interface Condition {
  type: string;
  status: string | null;
  reason: string | null;
  /** The message is not shortened, as the error that matters may be the last of many. */
  message: string;
}

export interface Taint {
  key: string;
  addedAt: Date | null;
}

/** A device is what a pod can ask for: a whole GPU, a share of one or a slice of one. */
export interface GpuResource {
  name: string;
  kind: (typeof RESOURCE_KINDS)[number];
  capacity: number;
  /** The count leaves out the unhealthy devices, but not those that pods are using. */
  allocatable: number;
}

export interface Node {
  name: string;
  createdAt: Date | null;
  deletionAskedAt: Date | null;
  isCordoned: boolean;
  /** CoreWeave says why it cordoned a node. */
  cordonReason: string | null;
  /** The error codes for which NVSentinel quarantined the node. This is null if it did not. */
  quarantineCodes: string[] | null;
  /** HAMi offers each GPU several times under the plain resource, and says so only in an annotation. */
  usesHami: boolean;
  labels: Fields;
  taints: Taint[];
  conditions: Condition[];
  resources: GpuResource[];
  /** Whether a plugin that is not known here offers something that it calls a GPU, such as `volcano.sh/vgpu-number`. */
  hasOtherGpuResource: boolean;
  providerId: string | null;
  systemUuid: string | null;
}

/** Kubernetes writes 1000 as `1k`. A resource that is left out has no devices. */
export const quantity = (value: unknown = 0): number | null =>
  count(typeof value === 'string' ? value.replace(/(?<=\d)k$/, '000') : value, MAX_COUNT);

const kindOf = (resourceName: string) => RESOURCE_KINDS.find((kind) => RESOURCE_NAMES[kind].test(resourceName));

export const isKnownGpuResource = (name: string): boolean => kindOf(name) !== undefined;
const isCalledGpu = (name: string) => /\/.*gpu/i.test(name);
export const mayBeGpuResource = (name: string): boolean => isKnownGpuResource(name) || isCalledGpu(name);

function readResources(status: Fields): GpuResource[] | null {
  const resources: GpuResource[] = [];
  for (const name of Object.keys(fields(status.capacity))) {
    const kind = kindOf(name);
    if (!kind) continue;
    const capacity = quantity(fields(status.capacity)[name]);
    const allocatable = quantity(fields(status.allocatable)[name]);
    if (capacity === null || allocatable === null) return null;
    resources.push({ name, kind, capacity, allocatable });
  }
  return resources;
}

const isOtherGpuResource = ([name, allocatable]: [string, unknown]) =>
  isCalledGpu(name) && !isKnownGpuResource(name) && quantity(allocatable) !== 0;

function readCondition({ type, status, reason, message }: Fields): Condition | [] {
  const name = identifier(type);
  if (!name) return [];
  return {
    type: name,
    status: identifier(status),
    reason: identifier(reason),
    message: typeof message === 'string' ? message : '',
  };
}

function readTaint({ key, value, timeAdded }: Fields): Taint | [] {
  const name = identifier(key);
  if (!name) return [];
  // Cluster Autoscaler gives the time in the taint's value, as seconds since 1970.
  const timeInValue = typeof value === 'string' && /^\d{10}$/.test(value) ? new Date(+value * SECOND_MS) : null;
  return { key: name, addedAt: instant(timeAdded) ?? timeInValue };
}

/** The annotation holds health events as JSON, each with a list such as `"errorCode":["DCGM_FR_NVLINK_DOWN"]`. */
function readQuarantineCodes(annotation: unknown): string[] | null {
  if (typeof annotation !== 'string' || annotation === '') return null;
  const lists = [...annotation.matchAll(/"errorCode":\s*\[([^[\]]*)\]/g)];
  return lists.flatMap(([, list = '']) => list.match(/[\w-]+/g) ?? []);
}

/** Returns null if the node has no name, or has a count of GPUs that is no number. */
export function readNode(value: unknown): Node | null {
  const node = fields(value);
  const metadata = fields(node.metadata);
  const annotations = fields(metadata.annotations);
  const spec = fields(node.spec);
  const status = fields(node.status);
  const name = identifier(metadata.name);
  const resources = readResources(status);
  if (!name || !resources) return null;
  return {
    name,
    createdAt: instant(metadata.creationTimestamp),
    deletionAskedAt: instant(metadata.deletionTimestamp),
    isCordoned: spec.unschedulable === true,
    cordonReason: text(annotations['node.coreweave.cloud/cordonReason']),
    quarantineCodes: readQuarantineCodes(annotations.quarantineHealthEvent),
    usesHami: 'hami.io/node-nvidia-register' in annotations,
    labels: fields(metadata.labels),
    taints: listOfFields(spec.taints).flatMap(readTaint),
    conditions: listOfFields(status.conditions).flatMap(readCondition),
    resources,
    hasOtherGpuResource: Object.entries(fields(status.allocatable)).some(isOtherGpuResource),
    providerId: identifier(spec.providerID),
    systemUuid: identifier(fields(status.nodeInfo).systemUUID),
  };
}

/** Returns the value of the first of these labels that the node has. */
export const label = ({ labels }: Node, ...names: string[]): string | null =>
  names.map((name) => identifier(labels[name])).find(Boolean) ?? null;

/** Returns whether the node has any of these labels with its value. */
export const hasAnyLabel = (node: Node, values: Record<string, string>): boolean =>
  Object.entries(values).some(([name, value]) => label(node, name) === value);

export const instanceType = (node: Node): string | null => label(node, 'node.kubernetes.io/instance-type');
