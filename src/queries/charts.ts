/** What the charts ask of the public SQL, besides what they share with the commands. */
import { type SQL, sql } from 'drizzle-orm';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../model/duration.ts';
import { argumentsOf, interval, type Row, relation, type Scope, select } from './select.ts';
import type { Window } from './window.ts';

const MAX_BUCKETS = 250;
const STEPS_MS = [
  ...[1, 5, 15, 30].map((minutes) => minutes * MINUTE_MS),
  // A window of more than a month goes by days, as only those have summaries so far back.
  ...[1, 3, 24, 48, 168].map((hours) => hours * HOUR_MS),
];

export function stepMsFor({ since, until }: Window): number {
  const leastMs = (+until - +since) / MAX_BUCKETS;
  return STEPS_MS.find((stepMs) => stepMs >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS;
}

const bucketed = (scope: Scope, stepMs = stepMsFor(scope.window)) => ({
  ...argumentsOf(scope),
  step: interval(stepMs),
});

/** The spans that outlived a pruning tell only part of the story before it. */
const start = (since: Date) => sql`(select greatest(${since}, gpuledger.pruned_before()))`;

type Bucket = Pick<Row<'stock_history'>, 'time' | 'gpu' | 'market' | 'observed_hours'>;

export const priceBuckets = (scope: Scope) =>
  scope.db.execute<Bucket & { currency: string; price: number | null }>(sql`
    select time, gpu, market, currency, avg_best_price_per_gpu_hour as price, observed_hours
    from ${relation('price_history', bucketed(scope))}`);

export const medianBuckets = (scope: Scope) => select(scope.db, 'median_history', bucketed(scope));

export const stockBuckets = (scope: Scope) =>
  scope.db.execute<Bucket & Pick<Row<'stock_history'>, 'in_stock_ratio'>>(sql`
    select time, gpu, market, in_stock_ratio, observed_hours from ${relation('stock_history', bucketed(scope))}`);

export type Period = { state: string; since: Date; until: Date };

export type ReplicaOrSpan<Replica> =
  { replica: Replica; state: null } | (Period & { replica: null; why: string | null });

/**
 * Streams each row of a query of replicas, followed by that replica's spans in the order of time. The query must have the
 * columns `source`, `cluster_id` and `id`. A caller that knows the ids gives them too, which spares reading the others.
 */
export const replicasAndSpans = <Replica>(scope: Scope, replicas: SQL, replica_ids?: string[]) =>
  scope.db.stream<ReplicaOrSpan<Replica>>(sql`
    with listed as materialized (
      select row_number() over () as place, source, cluster_id, id as replica_id, to_json(given) as replica
      from (${replicas}) given
    )
    select place, replica, null as state, null as why, null::timestamptz as since, null::timestamptz as until from listed
    union all
    select place, null, state, coalesce(status_reason, status), started_at, ended_at
    from ${relation('replica_states', { ...argumentsOf(scope), replica_ids })}
    join listed using (source, cluster_id, replica_id)
    order by place, since nulls first`);

export const clusterSpans = (scope: Scope) =>
  scope.db.stream<Period & Pick<Row<'cluster_states'>, 'replicas_up' | 'replicas_wanted'>>(sql`
    select state, replicas_up, replicas_wanted, started_at as since, ended_at as until
    from ${relation('cluster_states', argumentsOf(scope))}`);

/** Disks are sampled every 15 minutes at most, so a shorter step would leave buckets empty. */
export const diskStepMsFor = (window: Window): number => Math.max(stepMsFor(window), 30 * MINUTE_MS);

export const diskBuckets = (scope: Scope) =>
  scope.db.execute<{ time: Date; max_used_ratio: number | null }>(sql`
    select time, max(max_used_ratio) as max_used_ratio
    from ${relation('disk_history', bucketed(scope, diskStepMsFor(scope.window)))}
    group by time
    order by time`);

/** Use is stored by the hour. */
export const useStepMsFor = (window: Window): number => Math.max(stepMsFor(window), HOUR_MS);

/** Gives the mean number of GPUs that were allocated and busy while the replicas were up, or null where that is not known of one. */
export const useBuckets = (scope: Scope) =>
  scope.db.execute<Pick<Row<'use_history'>, 'time' | 'gpus_allocated' | 'gpus_busy'>>(sql`
    select time,
      case when every(gpus_allocated is not null) then sum(gpus_allocated) end as gpus_allocated,
      case when every(gpus_busy is not null) then sum(gpus_busy) end as gpus_busy
    from ${relation('use_history', bucketed(scope, useStepMsFor(scope.window)))}
    group by time
    order by time`);

/** Returns the periods in which each feed was recording, cut to the window. */
export const feedCoverage = ({ db, window: { since, until } }: Scope) =>
  db.execute<{ source: string; feed: string; since: Date; until: Date }>(sql`
    select source, feed, greatest(started_at, ${start(since)}) as since, least(ended_at, now(), ${until}) as until
    from gpuledger.feed_coverage
    where started_at < ${until} and least(ended_at, now(), ${until}) > ${start(since)}`);
