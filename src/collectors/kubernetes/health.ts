/**
 * Judges a node. A reason starts with its cause, which is the same for every node with that fault, as outages are
 * counted by it. What is particular to the node comes after a colon.
 */
import type { Verdict } from '../../model/cluster.ts';
import { text } from '../../model/values.ts';
import type { Gpus } from './gpus.ts';
import { type Condition, label, type Node } from './node.ts';

/** These taints say that a node is being removed on purpose. A mere candidate for removal still serves. */
const REMOVAL_TAINTS = [
  'ToBeDeletedByClusterAutoscaler',
  'cloud.google.com/impending-node-termination',
  'karpenter.sh/disrupted',
  'aws-node-termination-handler/spot-itn',
  'aws-node-termination-handler/asg-lifecycle-termination',
];
const MAINTENANCE_TAINT = 'aws-node-termination-handler/scheduled-maintenance';

export interface Health {
  verdict: Verdict;
  reason: string | null;
}

export interface Expectations {
  isFault(condition: Condition): boolean;
  gpuCount: number | null;
  /** Whether the settings say that the node has GPUs to offer, even if it has never offered any. */
  mustOfferGpus: boolean;
  isWithinGrace: boolean;
  lastReason: string | null;
}

const isRemoved = (node: Node) => node.isBeingDeleted || node.taints.some((taint) => REMOVAL_TAINTS.includes(taint));
const conditionOf = (node: Node, wanted: string) => node.conditions.find(({ type }) => type === wanted);
const withDetail = (cause: string, detail: string | null) => (detail ? `${cause}: ${detail}` : cause);

/** Returns the words that `kubectl get nodes` shows. */
export function statusOf(node: Node): string {
  const readiness = conditionOf(node, 'Ready')?.status === 'True' ? 'Ready' : 'NotReady';
  return node.isCordoned ? `${readiness},SchedulingDisabled` : readiness;
}

/** Some messages count the seconds, and would start a span at every poll. So the first stays while its cause does. */
function describe({ type, status, reason, message }: Condition, lastReason: string | null): string {
  const cause = `${type} is ${status}${reason ? ` (${reason})` : ''}`.replaceAll(': ', ' ');
  return lastReason?.startsWith(`${cause}: `) ? lastReason : withDetail(cause, message);
}

/** Returns a fault that a monitor has reported. No healthy node has one of these, even while it starts. */
function reportedFault(node: Node, { isFault, lastReason }: Expectations): string | null {
  const [fault] = node.conditions.filter(isFault).sort((a, b) => (a.type < b.type ? -1 : 1));
  if (fault) return describe(fault, lastReason);
  return node.isCordoned && node.annotations.quarantineHealthEvent ? 'Quarantined by NVSentinel' : null;
}

function whyNotReady(node: Node, { lastReason }: Expectations): string | null {
  const ready = conditionOf(node, 'Ready');
  if (!ready) return 'Ready is not reported';
  // Unknown is how a dead machine looks.
  if (ready.status !== 'True') return describe(ready, lastReason);
  const state = label(node, 'node.coreweave.cloud/state') ?? 'production';
  return state === 'production' ? null : withDetail(`CoreWeave's state is ${state}`, cordonReason(node));
}

function gpuShortage(gpus: Gpus, gpuCount: number | null): string | null {
  const { present, slices, capacity, allocatable, isDivided, memory } = gpus;
  if (allocatable === 0) return `No GPU is usable: the device plugin offers ${gpuCount ? `0 of ${gpuCount}` : 'none'}`;
  if (allocatable < capacity) {
    const devices = isDivided ? ' shares or slices' : '';
    return `GPUs are unhealthy: ${allocatable} of ${capacity}${devices} are allocatable`;
  }
  // After a restart, the device plugin calls every GPU that it still finds healthy.
  if (slices && memory.most_slices && slices < memory.most_slices) {
    return `GPUs are missing: ${slices} of ${memory.most_slices} slices are present`;
  }
  return present && gpuCount && present < gpuCount ? `GPUs are missing: ${present} of ${gpuCount} are present` : null;
}

const cordonReason = (node: Node) => text(node.annotations['node.coreweave.cloud/cordonReason']);

function whyInMaintenance(node: Node): string | null {
  const isAnnounced = node.isCordoned && conditionOf(node, 'NebiusMaintenanceScheduled')?.status === 'True';
  if (isAnnounced || node.taints.includes(MAINTENANCE_TAINT)) return 'The provider has scheduled maintenance';
  return node.isCordoned ? withDetail('Cordoned', cordonReason(node)) : null;
}

export function judgeNode(node: Node, gpus: Gpus, expected: Expectations): Health {
  // A node that is being removed fails on its way out, which is no outage.
  if (isRemoved(node)) return { verdict: 'stopped', reason: null };

  const fault = reportedFault(node, expected);
  if (fault) return { verdict: 'down', reason: fault };

  // A resource that was never there is no failure, as the node may offer its GPUs through DRA.
  const hasPlugin = !gpus.usesDra && (gpus.memory.had_gpu_resource || expected.mustOfferGpus);
  const lack = whyNotReady(node, expected) ?? (hasPlugin ? gpuShortage(gpus, expected.gpuCount) : null);
  if (lack) return { verdict: 'not_ready', reason: lack };

  const maintenance = whyInMaintenance(node);
  if (maintenance) return { verdict: 'maintenance', reason: maintenance };

  // A new node is ready minutes before its driver is. To call it up would end its grace too soon.
  const mayAwaitPlugin = !hasPlugin && !gpus.usesDra && expected.isWithinGrace;
  return { verdict: mayAwaitPlugin ? 'starting' : 'up', reason: null };
}
