import type { StatedGpu } from './gpu.ts';
import type { Market } from './offer.ts';

export const REPLICA_STATES = ['up', 'down', 'starting', 'stopped', 'unknown', 'maintenance'] as const;
export type ReplicaState = (typeof REPLICA_STATES)[number];

export const CLUSTER_STATES = ['up', 'degraded', 'down', 'starting', 'stopped', 'unknown', 'maintenance'] as const;
export type ClusterState = (typeof CLUSTER_STATES)[number];

/** What one poll says of a replica. Whether `not_ready` is `starting` or `down` depends on its past. */
export type Verdict = ReplicaState | 'not_ready';

/** Details are filled in field by field, because these APIs send secrets beside the facts. */
export type Details = Record<string, string | number | boolean | null>;

export interface Cluster {
  cluster_id: string;
  cluster: string;
  status: string | null;
  /** What `status` means. */
  verdict: Verdict;
  status_reason: string | null;
  stated_gpu: StatedGpu | null;
  gpus_per_replica: number | null;
  replicas_wanted: number | null;
  /** Set this for a pool whose size nobody has stated. Nothing is then missing from it, and when empty it is stopped. */
  may_autoscale?: boolean;
  details: Details;
  /** Null when the API did not list them. */
  replicas: Replica[] | null;
  /** How many replicas could not be read, such as entries of the list with no usable id. */
  rejected_replicas: number;
  /** Sentences for the log, about what could not be found out. They leave the poll ok. */
  warnings?: string[];
}

/** Returns the text that stands for exactly one cluster, whatever its name is. The filter `clusters` takes it. */
export const clusterRef = ({ source, cluster_id }: { source: string; cluster_id: string }): string =>
  `${source}/${cluster_id}`;

/** From whom a replica is rented, and on what terms. */
export interface Rental {
  /** The provider as the source spells it. */
  stated_provider: string | null;
  market: Market | null;
  /** The price is for the whole replica. One that is not known is null, and never 0. */
  price_per_hour: number | null;
  currency: string | null;
  /** The provider says that it has taken the replica back. This counts only while the replica is down. */
  is_preempted: boolean;
  /** This is false if the source has no word for a fault, so that the replica's uptime is an upper bound. */
  reports_faults: boolean;
}

/** Fills in what a source leaves out. */
export const rentalOf = (replica: Partial<Rental>): Rental => ({
  stated_provider: replica.stated_provider ?? null,
  market: replica.market ?? null,
  price_per_hour: replica.price_per_hour ?? null,
  currency: replica.price_per_hour ? (replica.currency ?? null) : null,
  is_preempted: replica.is_preempted ?? false,
  reports_faults: replica.reports_faults ?? true,
});

/** How many of a replica's GPUs are in use. Each count is null if it is not known. They split no span. */
export interface Use {
  /** A job holds these. */
  gpus_allocated: number | null;
  /** These are at least 5% used. */
  gpus_busy: number | null;
}

/** Returns a replica's use as it is recorded. No more GPUs are used than it has, whatever a source counts. */
export function useOf({ gpus_allocated, gpus_busy, gpu_count }: Partial<Replica>): Use {
  const capped = (count: number | null = null) => count && Math.min(count, gpu_count ?? count);
  return { gpus_allocated: capped(gpus_allocated), gpus_busy: capped(gpus_busy) };
}

export interface Replica extends Partial<Rental>, Partial<Use> {
  replica_id: string;
  kind: string | null;
  node_id: string | null;
  node_hostname: string | null;
  region: string | null;
  stated_gpu: StatedGpu | null;
  gpu_count: number | null;
  status: string | null;
  status_reason: string | null;
  verdict: Verdict;
  created_at: Date | null;
  details: Details;
  /** Set this if the next poll must find these details. Otherwise, a change to them alone may be stored a day later. */
  has_new_memory?: boolean;
  /** The log gives this advice for an `unknown` verdict that is not due to the word in `status`. */
  why_unknown?: string;
  gauges: Gauges | null;
  /** The codes that its GPUs show now, however old they are. Leave it out where they are not known. */
  gpu_errors?: GpuError[];
}

/** Values that move all the time, and so split no span. */
export interface Gauges {
  failed_health_checks: number | null;
  last_health_check_at: Date | null;
  disk_used_bytes: number | null;
  disk_total_bytes: number | null;
}

/** An Xid, which is the number by which NVIDIA's driver reports an error. */
export interface GpuError {
  /** This tells the GPU from all others of its replica, also from the one that it has replaced. */
  gpu_id: string;
  gpu_index: number | null;
  code: number;
}

/** A replica as the ledger last stored it. */
export type KnownReplica = Omit<Replica, 'verdict' | 'gauges'> & { cluster_id: string };
