/** The report's questions of the public SQL, besides those that it shares with the commands. */
import { sql } from 'drizzle-orm';
import { type Scope, stepMsFor } from '../web/parts.ts';
import { filterArguments } from './filters.ts';

const bucketed = ({ window, filters }: Scope) =>
  sql`${window.since}, ${window.until}, ${`${stepMsFor(window)} milliseconds`} ${filterArguments(filters)}`;

/** The spans that outlived a pruning tell only part of the story before it. */
const start = (since: Date) => sql`(select greatest(${since}, gpuledger.pruned_before()))`;

type Bucket = { time: Date; gpu: string; market: string; observed_hours: number };

export const priceBuckets = (scope: Scope) =>
  scope.db.execute<Bucket & { currency: string; price: number | null }>(sql`
    select time, gpu, market, currency, avg_best_price_per_gpu_hour as price, observed_hours
    from gpuledger.price_history(${bucketed(scope)})`);

export const stockBuckets = (scope: Scope) =>
  scope.db.execute<Bucket & { in_stock_ratio: number | null }>(sql`
    select time, gpu, market, in_stock_ratio, observed_hours from gpuledger.stock_history(${bucketed(scope)})`);

export const stockByHourOfDay = ({ db, window, filters }: Scope) =>
  db.execute<{ gpu: string; market: string; in_stock_ratio: number | null }>(sql`
    select gpu, market, sum(in_stock_ratio * observed_hours) / nullif(sum(observed_hours), 0) as in_stock_ratio
    from gpuledger.stock_by_hour(${window.since}, ${window.until}, ${window.timeZone} ${filterArguments(filters)})
    group by gpu, market, hour
    order by hour`);

type ReplicaSpan = {
  source: string;
  cluster_id: string;
  replica_id: string;
  state: string;
  why: string | null;
  since: Date;
  until: Date;
};

export const replicaSpans = ({ db, window: { since, until } }: Scope, replicaIds: string[]) =>
  db.execute<ReplicaSpan>(sql`
    select source, cluster_id, replica_id, state, coalesce(status_reason, status) as why,
      greatest(valid_from, ${start(since)}) as since, least(valid_to, now(), ${until}) as until
    from gpuledger.replica_history
    where replica_id = any (${sql.param(replicaIds)}) and valid_from < ${until}
      and least(valid_to, now(), ${until}) > ${start(since)}
    order by valid_from`);

type FeedPolls = {
  source: string;
  feed: string;
  polls: number;
  failed: number;
  partial: number;
  rejected: number | null;
  median_seconds: number;
};

export const pollTotals = ({ db, window: { since, until } }: Scope) =>
  db.execute<FeedPolls>(sql`
    select source, feed, count(*) as polls,
      count(*) filter (where outcome = 'failed') as failed, count(*) filter (where outcome = 'partial') as partial,
      sum(rejected) as rejected,
      percentile_cont(0.5) within group (order by date_part('epoch', finished_at - started_at)) as median_seconds
    from gpuledger.polls
    where started_at >= ${since} and started_at <= ${until}
    group by source, feed
    order by source, feed`);

export const feedPeriods = ({ db, window: { since, until } }: Scope, view: 'feed_coverage' | 'feed_gaps') =>
  db.execute<{ source: string; feed: string; since: Date; until: Date }>(sql`
    select source, feed, greatest(started_at, ${start(since)}) as since, least(ended_at, now(), ${until}) as until
    from gpuledger.${sql.identifier(view)}
    where started_at < ${until} and least(ended_at, now(), ${until}) > ${start(since)}`);

export const gpuLabels = ({ db }: Pick<Scope, 'db'>) =>
  db.execute<{ name: string }>(
    sql`select distinct name from gpuledger.filter_values where kind = 'offers' and filter = 'gpus' order by name`,
  );
