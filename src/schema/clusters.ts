import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  doublePrecision,
  type ExtraConfigColumn,
  index,
  integer,
  jsonb,
  primaryKey,
  text,
} from 'drizzle-orm/pg-core';
import { CLUSTER_STATES, type Cluster, type Details, REPLICA_STATES, type Replica } from '../model/cluster.ts';
import type { Market } from '../model/offer.ts';
import { decimal, digestKey, privateSchema, spanColumns, spanRules, statedGpu, time, timeIndex } from './columns.ts';
import { feedId } from './feeds.ts';

export const clusterState = privateSchema.enum('cluster_state', CLUSTER_STATES);
export const replicaState = privateSchema.enum('replica_state', REPLICA_STATES);

const bytes = () => bigint({ mode: 'number' });

/**
 * A state is decided from what a poll said and from the state before it. When a feed is given a past, its states are
 * decided again. So a span keeps what its first poll said, where its other columns do not show that.
 */
export type ClusterReport = Pick<Cluster, 'verdict' | 'may_autoscale' | 'rejected_replicas'> & {
  startup_grace_ms: number;
};
export type ReplicaReport = Pick<Replica, 'verdict' | 'status_reason'>;

/** What the spans of clusters and of replicas have in common. */
const healthColumns = () => ({
  ...spanColumns(),
  /** Since when `state` has been seen without a break. */
  state_since: time().notNull(),
  cluster: text().notNull(),
  status: text(),
  status_reason: text(),
  /** The source's own words for the GPU, and the label that the catalogue makes of them. */
  stated_gpu: statedGpu(),
  gpu: text(),
  details: jsonb().$type<Details>().notNull(),
});

/** From whom a replica is rented, and at what price. `provider` is what the catalogue makes of the source's own word. */
const priceColumns = () => ({
  stated_provider: text(),
  provider: text(),
  market: text().$type<Market>(),
  price_per_hour: decimal(),
  currency: text(),
});

/** A window finds its spans through this index, and so reads neither other times nor what was gone by then. */
const closedByTime = (name: string) =>
  index(`${name}_closed_by_time`)
    .using('gist', sql`tstzrange(valid_from, closed_at)`)
    .where(sql`closed_as is not null`);

/** A replica that went out of sight was rented until it was seen again, so a later claim looks for these spans. */
const outOfSight = (name: string, span: { closed_at: ExtraConfigColumn }) =>
  index(`${name}_out_of_sight`).on(span.closed_at).where(sql`closed_as = 'unknown'`);

export const clusters = privateSchema.table('clusters', {
  key: digestKey().primaryKey(),
  feed_id: feedId(),
  cluster_id: text().notNull(),
});

export const clusterSpans = privateSchema.table(
  'cluster_spans',
  {
    key: digestKey()
      .notNull()
      .references(() => clusters.key),
    ...healthColumns(),
    state: clusterState().notNull(),
    gpus_per_replica: integer(),
    replicas_wanted: integer(),
    replicas_up: integer(),
    replicas_missing: integer().notNull(),
    has_been_up: boolean().notNull(),
    most_up: integer().notNull().default(0),
    restarted_at: time(),
    /** Unlike `state_since`, these two go on through time in which the cluster was unknown, starting or in maintenance. */
    down_since: time(),
    degraded_since: time(),
    /** This is NULL in the spans of stored formats 1 and 2. */
    report: jsonb().$type<ClusterReport>(),
  },
  (span) => [...spanRules('cluster_spans', span), closedByTime('cluster_spans'), outOfSight('cluster_spans', span)],
);

/**
 * Each name that a cluster has had, from the time at which it got that name. The name is NULL from the time at which
 * the cluster was no longer listed. Pruning leaves these rows, as a filter finds a cluster by its past names too.
 */
export const clusterNames = privateSchema.table(
  'cluster_names',
  {
    key: digestKey().notNull(),
    named_at: time().notNull(),
    feed_id: feedId(),
    cluster_id: text().notNull(),
    name: text(),
  },
  (row) => [primaryKey({ columns: [row.key, row.named_at] })],
);

export const replicas = privateSchema.table('replicas', {
  key: digestKey().primaryKey(),
  feed_id: feedId(),
  cluster_id: text().notNull(),
  replica_id: text().notNull(),
  cluster_key: digestKey().notNull(),
});

const replicaKey = () =>
  digestKey()
    .notNull()
    .references(() => replicas.key);

export const replicaSpans = privateSchema.table(
  'replica_spans',
  {
    key: replicaKey(),
    ...healthColumns(),
    state: replicaState().notNull(),
    kind: text(),
    node_id: text(),
    node_hostname: text(),
    region: text(),
    gpu_count: integer(),
    created_at: time(),
    grace_until: time(),
    /** All spans of one outage share this time, its `starting` and `unknown` ones too. */
    outage_started_at: time(),
    /** This repeats the replica's own column, for the index `replica_spans_by_placement`. */
    cluster_key: digestKey().notNull(),
    /** This is NULL unless the state was decided from the verdict `not_ready`. No other state depends on the past. */
    report: jsonb().$type<ReplicaReport>(),
    ...priceColumns(),
    /** The replica is down because its provider has taken it back. Such time is no fault, and is not billed. */
    is_preempted: boolean().notNull().default(false),
    reports_faults: boolean().notNull().default(true),
  },
  (span) => [
    ...spanRules('replica_spans', span),
    index('replica_spans_by_outage')
      .on(span.key, span.outage_started_at, span.valid_from)
      .where(sql`outage_started_at is not null`),
    closedByTime('replica_spans'),
    outOfSight('replica_spans', span),
    // This tells at once whether a source that describes another has ever listed a machine. See `has_machines`.
    index('replica_spans_of_machines')
      .on(span.cluster_key)
      .where(sql`provider is not null or price_per_hour is not null`),
    // The names are hashed, as an index cannot hold text of any length. See `past_placements`.
    index('replica_spans_by_placement').on(
      span.cluster_key,
      sql`hash_array_extended(array[gpu, region], 0)`,
      span.valid_from,
    ),
    // See `keys_for_nodes`.
    index('replica_spans_by_node').on(sql`hashtext(lower(node_id))`).where(sql`node_id is not null`),
    index('replica_spans_by_hostname').on(sql`hashtext(lower(node_hostname))`).where(sql`node_hostname is not null`),
  ],
);

/**
 * Says whose time a cluster's `replicas_missing` is. src/model/vacancies.ts has the rules.
 *
 * A replica has a span, under its own key, while it is missing or stands in for one that is. Missing time that follows
 * no replica's leaving is under the key of the cluster, and has no `replica_id`.
 */
export const vacancySpans = privateSchema.table(
  'vacancy_spans',
  {
    key: digestKey().notNull(),
    ...spanColumns(),
    cluster_key: digestKey()
      .notNull()
      .references(() => clusters.key),
    replica_id: text(),
    /** This is 0 for a replica that only stands in. */
    replicas_missing: integer().notNull(),
    /** All spans of one run of missing time share this time. */
    started_at: time(),
    is_stand_in: boolean().notNull(),
    /** The remaining columns describe the replica as it was last seen. */
    node_id: text(),
    node_hostname: text(),
    region: text(),
    stated_gpu: statedGpu(),
    gpu: text(),
    gpu_count: integer(),
    ...priceColumns(),
  },
  (span) => [
    ...spanRules('vacancy_spans', span),
    closedByTime('vacancy_spans'),
    index('vacancy_spans_by_run').on(span.key, span.started_at, span.valid_from),
  ],
);

/** The latest of the values that move all the time. */
export const replicaGauges = privateSchema.table('replica_gauges', {
  key: replicaKey().primaryKey(),
  failed_health_checks: integer(),
  last_health_check_at: time(),
  disk_used_bytes: bytes(),
  disk_total_bytes: bytes(),
  disk_sampled_at: time(),
});

export const diskSamples = privateSchema.table(
  'disk_samples',
  { key: replicaKey(), time: time().notNull(), used_bytes: bytes().notNull(), total_bytes: bytes() },
  (sample) => [primaryKey({ columns: [sample.key, sample.time] }), timeIndex('disk_samples_by_time', sample.time)],
);

/** The fullest of a cluster's disks in each half hour. Triggers on `disk_samples` keep it. */
export const diskPeaks = privateSchema.table(
  'disk_peaks',
  { time: time().notNull(), cluster_key: digestKey().notNull(), used_ratio: doublePrecision() },
  (peak) => [primaryKey({ columns: [peak.time, peak.cluster_key] })],
);
