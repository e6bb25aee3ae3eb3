/** Reads the few parts of a Node that matter, out of the tens of kilobytes that it has. */
import { count, type Fields, fields, identifier, instant, listOfFields, text } from '../../model/values.ts';

/** Whole GPUs, shares of them, NVIDIA's MIG slices and AMD's partitions. */
const GPU_RESOURCE = /^(nvidia\.com\/(gpu|gpu\.shared|mig-.+)|amd\.com\/(gpu|[a-z]px_nps\d))$/;

export interface Condition {
  type: string;
  status: string | null;
  reason: string | null;
  message: string | null;
}

/** A device is what a pod can ask for: a whole GPU, a share of one or a slice of one. */
export interface GpuResource {
  name: string;
  capacity: number;
  /** This leaves out the unhealthy devices, but not those that pods are using. */
  allocatable: number;
}

export interface Node {
  name: string;
  createdAt: Date | null;
  isBeingDeleted: boolean;
  isCordoned: boolean;
  labels: Fields;
  annotations: Fields;
  taints: string[];
  conditions: Condition[];
  resources: GpuResource[];
  providerId: string | null;
  systemUuid: string | null;
}

/** Kubernetes writes 1000 as `1k`. A resource that is left out has no devices. */
const quantity = (value: unknown = 0): number | null =>
  count(typeof value === 'string' ? value.replace(/(?<=\d)k$/, '000') : value, 1e6);

function readResources(status: Fields): GpuResource[] | null {
  const resources: GpuResource[] = [];
  for (const name of Object.keys(fields(status.capacity)).filter((key) => GPU_RESOURCE.test(key))) {
    const [capacity, allocatable] = [
      quantity(fields(status.capacity)[name]),
      quantity(fields(status.allocatable)[name]),
    ];
    if (capacity === null || allocatable === null) return null;
    resources.push({ name, capacity, allocatable });
  }
  return resources;
}

function readCondition({ type, status, reason, message }: Fields): Condition | [] {
  const name = identifier(type);
  return name ? { type: name, status: identifier(status), reason: identifier(reason), message: text(message) } : [];
}

/** Returns null if the node has no name, or has a count of GPUs that is no number. */
export function readNode(value: unknown): Node | null {
  const node = fields(value);
  const [metadata, spec, status] = [fields(node.metadata), fields(node.spec), fields(node.status)];
  const [name, resources] = [identifier(metadata.name), readResources(status)];
  if (!name || !resources) return null;
  return {
    name,
    createdAt: instant(metadata.creationTimestamp),
    isBeingDeleted: instant(metadata.deletionTimestamp) !== null,
    isCordoned: spec.unschedulable === true,
    labels: fields(metadata.labels),
    annotations: fields(metadata.annotations),
    taints: listOfFields(spec.taints).flatMap(({ key }) => identifier(key) ?? []),
    conditions: listOfFields(status.conditions).flatMap(readCondition),
    resources,
    providerId: identifier(spec.providerID),
    systemUuid: identifier(fields(status.nodeInfo).systemUUID),
  };
}

/** Returns the value of the first of these labels that the node has. */
export const label = ({ labels }: Node, ...names: string[]): string | null =>
  names.map((name) => identifier(labels[name])).find(Boolean) ?? null;

export const instanceType = (node: Node): string | null => label(node, 'node.kubernetes.io/instance-type');
