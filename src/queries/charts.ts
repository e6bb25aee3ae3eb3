/** What the charts ask of the public SQL, besides what they share with the commands. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../model/duration.ts';
import { standardZone } from '../model/time-zone.ts';
import type { Filters } from '../settings/filters.ts';
import { filterArguments } from './filters.ts';
import type { Window } from './window.ts';

/** What a page is asked to show, and where to read it. */
export interface Question {
  db: Database;
  window: Window;
  filters: Filters;
  /** The currency in which offers are ranked. */
  currency: string;
}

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

const bucketed = ({ window, filters }: Question) =>
  sql`${window.since}, ${window.until}, ${`${stepMsFor(window)} milliseconds`} ${filterArguments('offers', filters)}`;

/** The spans that outlived a pruning tell only part of the story before it. */
const start = (since: Date) => sql`(select greatest(${since}, gpuledger.pruned_before()))`;

type Bucket = { time: Date; gpu: string; market: string; observed_hours: number };

export const priceBuckets = (question: Question) =>
  question.db.execute<Bucket & { currency: string; price: number | null }>(sql`
    select time, gpu, market, currency, avg_best_price_per_gpu_hour as price, observed_hours
    from gpuledger.price_history(${bucketed(question)})`);

export const stockBuckets = (question: Question) =>
  question.db.execute<Bucket & { in_stock_ratio: number | null }>(sql`
    select time, gpu, market, in_stock_ratio, observed_hours from gpuledger.stock_history(${bucketed(question)})`);

export const stockByHourOfDay = ({ db, window, filters }: Question) =>
  db.execute<{ gpu: string; market: string; in_stock_ratio: number | null }>(sql`
    select gpu, market, sum(in_stock_ratio * observed_hours) / nullif(sum(observed_hours), 0) as in_stock_ratio
    from gpuledger.stock_by_hour(${window.since}, ${window.until}, ${standardZone(window.timeZone)} ${filterArguments('offers', filters)})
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

export const replicaSpans = ({ db, window, filters }: Question, replicaIds: string[]) =>
  db.execute<ReplicaSpan>(sql`
    select source, cluster_id, replica_id, state, coalesce(status_reason, status) as why,
      started_at as since, ended_at as until
    from gpuledger.replica_states(${window.since}, ${window.until} ${filterArguments('clusters', filters)})
    where replica_id = any (${sql.param(replicaIds)})`);

type FeedPolls = {
  source: string;
  feed: string;
  polls: number;
  failed: number;
  partial: number;
  rejected: number | null;
  median_seconds: number;
};

export const pollTotals = ({ db, window: { since, until } }: Question) =>
  // The window of an archive ends at its last snapshot, which counts too.
  db.execute<FeedPolls>(sql`select * from gpuledger.poll_summary(${since}, ${new Date(+until + 1)})`);

export const feedPeriods = ({ db, window: { since, until } }: Question, view: 'feed_coverage' | 'feed_gaps') =>
  db.execute<{ source: string; feed: string; since: Date; until: Date }>(sql`
    select source, feed, greatest(started_at, ${start(since)}) as since, least(ended_at, now(), ${until}) as until
    from gpuledger.${sql.identifier(view)}
    where started_at < ${until} and least(ended_at, now(), ${until}) > ${start(since)}`);
