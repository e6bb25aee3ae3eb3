/** Holds each host against what is remembered of it, and so makes the cluster of one snapshot. */
import type { Cluster, Replica } from '../../model/cluster.ts';
import { sharedValue } from '../../model/groups.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { text } from '../../model/values.ts';
import { nodePool } from '../clusters.ts';
import { type Host, type Hosts, silentHost } from './hosts.ts';
import { detailsOf, GONE_AFTER_MS, isSameMemory, type Memories, type Memory, remember, totalOf } from './memory.ts';
import type { PrometheusSettings } from './settings.ts';

type Health = Pick<Replica, 'verdict' | 'status' | 'status_reason' | 'why_unknown'>;

const HEALTHY: Health = { verdict: 'up', status: 'reporting', status_reason: null };
const SILENT: Health = {
  verdict: 'unknown',
  status: 'no_series',
  status_reason: null,
  why_unknown:
    'Prometheus has no series of a host that it had. That host is unknown, and is taken for gone after a day.',
};

/** Tells whether a reading says anything. An empty one may as well come from a wrong tenant or a broken scrape. */
export const showsAnyGpu = (hosts: Hosts): boolean => [...hosts].some(([name, { models }]) => name && models.size > 0);

export const NAMELESS =
  "Some GPUs have no label that names their host. Set host_label to the label that has the node's name.";

/** Returns what a snapshot lists, and brings `memories` up to date for the next one. */
export function translateSnapshot(
  source: string,
  hosts: Hosts,
  memories: Memories,
  at: Date,
  settings: PrometheusSettings,
): (Cluster | Rejection)[] {
  const replicas: Replica[] = [];
  for (const name of new Set([...memories.keys(), ...hosts.keys()])) {
    if (name === null) continue;
    const host = hosts.get(name) ?? silentHost();
    const before = memories.get(name);
    const memory = nextMemory(host, before, at, settings);
    if (memory) {
      memories.set(name, memory);
      replicas.push(translateHost(name, host, memory, !isSameMemory(memory, before), settings));
    } else {
      memories.delete(name);
    }
  }

  const gpu = sharedValue(replicas.map(({ stated_gpu }) => stated_gpu?.name));
  const cluster = {
    ...nodePool(source, replicas, settings.replicas_wanted),
    stated_gpu: gpu ? { name: gpu } : null,
    gpus_per_replica: sharedValue(replicas.map(({ gpu_count }) => gpu_count)),
  };
  return hosts.has(null) ? [cluster, { id: source, kind: 'rejected', reason: NAMELESS }] : [cluster];
}

/** Returns nothing for a host that is gone, or that has never shown a GPU. */
function nextMemory(
  { models }: Host,
  before: Memory | undefined,
  at: Date,
  { gpus_per_replica }: PrometheusSettings,
): Memory | undefined {
  if (models.size > 0) {
    const memory = remember(models, before);
    const shown = totalOf(models);
    // The setting itself is never remembered, as it may be wrong. A smaller count that it accepts is.
    return gpus_per_replica && shown >= gpus_per_replica ? { ...memory, mostGpus: shown } : memory;
  }
  if (!before) return undefined;
  const silentSince = before.silentSince ?? at;
  return +at - +silentSince < GONE_AFTER_MS ? { ...before, silentSince } : undefined;
}

function translateHost(
  name: string,
  host: Host,
  memory: Memory,
  hasNewMemory: boolean,
  settings: PrometheusSettings,
): Replica {
  const shown = totalOf(host.models);
  const expected = settings.gpus_per_replica ?? memory.mostGpus;
  const gpu = settings.gpu ?? memory.model;
  // If only some of the GPUs tell their use, the others must not pass for idle.
  const isUseKnown = shown > 0 && host.measured >= shown;
  return {
    replica_id: name,
    kind: 'node',
    node_id: null,
    node_hostname: name,
    region: null,
    stated_gpu: gpu ? { name: gpu } : null,
    // An outage costs all the GPUs that the host should have, however few it still shows.
    gpu_count: Math.max(shown, expected) || null,
    created_at: null,
    details: detailsOf(memory),
    has_new_memory: hasNewMemory,
    gauges: null,
    gpus_busy: isUseKnown ? host.busy && Math.min(host.busy, shown) : null,
    gpu_errors: host.errors,
    ...healthOf(host, shown, expected),
  };
}

function healthOf({ faults }: Host, shown: number, expected: number): Health {
  if (shown === 0) return SILENT;
  if (shown < expected) {
    return {
      verdict: 'down',
      status: 'gpus_missing',
      status_reason: `GPUs are missing: ${shown} of ${expected} shown`,
    };
  }
  const [fault] = faults;
  if (!fault) return HEALTHY;
  const gpus = [...new Set(faults.map(({ gpu }) => gpu))].sort();
  return { verdict: 'down', status: fault.status, status_reason: text(`${fault.cause}: ${gpus.join(', ')}`) };
}
