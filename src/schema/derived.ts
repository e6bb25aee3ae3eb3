/**
 * These tables only make reading quick. All that they hold follows from the offers and the spans, so an upgrade
 * empties them. The SQL files writes/offer-index.sql, series/summaries.sql and runs/making.sql fill them.
 */
import { sql } from 'drizzle-orm';
import { boolean, customType, doublePrecision, index, integer, interval, primaryKey, text } from 'drizzle-orm/pg-core';
import { replicaState } from './clusters.ts';
import { decimal, digestKey, privateSchema, time } from './columns.ts';

const periods = customType<{ data: string }>({ dataType: () => 'tstzmultirange' });
const perBucket = () => doublePrecision().array();

/** The offers that no filter can tell apart are of one kind. Offers come and go, but their kinds stay few. */
export const offerKinds = privateSchema.table(
  'offer_kinds',
  {
    /** The digest of the other columns. */
    id: digestKey().primaryKey(),
    feed_id: integer().notNull(),
    gpu_count: integer().notNull(),
    multi_node: boolean().notNull(),
    gpu: text(),
    gpu_model: text(),
    market: text().notNull(),
    provider: text(),
    region: text(),
    country: text(),
    currencies: text().array().notNull(),
    /** The scopes whose summaries count these offers. */
    scope_ids: digestKey().array().notNull(),
  },
  (kind) => [
    // These two find a provider's own source, which each second-hand offer asks for.
    index('offer_kinds_by_provider').on(kind.provider, kind.gpu_model),
    index('offer_kinds_by_feed').on(kind.feed_id, kind.provider),
  ],
);

/** When each offer was there, so that a question about one time passes over the offers of all other times. */
export const offerLifetimes = privateSchema.table(
  'offer_lifetimes',
  {
    key: digestKey().primaryKey(),
    kind_id: digestKey().notNull(),
    /** The times are NULL for an offer with no span. Both ends are infinity while the span that sets them is open. */
    first_seen_at: time(),
    listed_until: time(),
    in_stock_until: time(),
    feed_id: integer().notNull(),
    gpu_count: integer().notNull(),
  },
  (lifetime) => [
    index('offer_lifetimes_listed').on(lifetime.listed_until, lifetime.first_seen_at),
    index('offer_lifetimes_in_stock').on(lifetime.kind_id, lifetime.in_stock_until, lifetime.first_seen_at),
  ],
);

/** Each row says that the offers' history has changed from this time on, and that the summaries do not know it yet. */
export const historyChanges = privateSchema.table('history_changes', { since: time().notNull() });

/** A period for which every scope has been summarized, in buckets of one step. */
export const summaryPeriods = privateSchema.table('summary_periods', {
  id: integer().primaryKey().generatedAlwaysAsIdentity({ cycle: true }),
  step: interval().notNull(),
  since: time().notNull(),
  until: time().notNull(),
});

/** What the SQL function `summarize` returned for one scope in one period. There is no row if it found nothing. */
export const summaries = privateSchema.table(
  'summaries',
  {
    scope_id: digestKey().notNull(),
    period_id: integer()
      .notNull()
      .references(() => summaryPeriods.id, { onDelete: 'cascade' }),
    /** This is empty in a row that is only about stock. */
    currency: text().notNull(),
    /** Where every offer has a price in one currency, the row of that currency usually tells the stock too. */
    tells_stock: boolean().notNull(),
    hidden: periods().notNull(),
    in_stock: periods().notNull(),
    in_stock_micros: perBucket(),
    /** Where there is never more than one offer, this would repeat the column before it, and is null instead. */
    offer_micros: perBucket(),
    price_micros: perBucket(),
    /** The same goes for this. */
    best_price_micros: perBucket(),
    min_prices: perBucket(),
    /** If another scope's row of this period and currency has the same figures, this one names it and holds none. */
    same_as: digestKey(),
  },
  (summary) => [primaryKey({ columns: [summary.period_id, summary.scope_id, summary.currency] })],
);

/** Each row says that replicas' spans which were closed at this time or later have changed, and that the runs do not know it yet. */
export const replicaChanges = privateSchema.table('replica_changes', { since: time().notNull() });

/** Some spans of one replica that follow one another without a break, and that have the same place, size and price. */
export const replicaRuns = privateSchema.table(
  'replica_runs',
  {
    key: digestKey().notNull(),
    cluster_key: digestKey().notNull(),
    valid_from: time().notNull(),
    valid_to: time().notNull(),
    gpu_count: integer(),
    is_list_price: boolean().notNull(),
    reports_faults: boolean().notNull(),
    region: text(),
    gpu: text(),
    node_id: text(),
    node_hostname: text(),
    provider: text(),
    price_per_hour: decimal(),
    currency: text(),
    /** When it was down, and when it was starting or in maintenance. Either may be null in place of empty. */
    lost: periods(),
    excused: periods(),
    up_seconds: doublePrecision().notNull(),
    /** This is the sum of the plain outages' lengths. Each array has an element for each outage or pause, or is null. */
    outage_seconds: doublePrecision().notNull(),
    outage_starts: time().array(),
    outage_lengths: doublePrecision().array(),
    outage_causes: text().array(),
    pause_starts: time().array(),
    pause_ends: time().array(),
    pause_states: replicaState().array(),
    pause_outages: time().array(),
    pause_statuses: text().array(),
    pause_reasons: text().array(),
  },
  (run) => [
    index('replica_runs_by_end').on(run.valid_to),
    index('replica_runs_with_pauses').on(run.valid_to).where(sql`pause_starts is not null`),
    index('replica_runs_by_time').using('gist', sql`tstzrange(valid_from, valid_to)`),
  ],
);
