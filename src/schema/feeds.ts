import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  check,
  customType,
  index,
  integer,
  jsonb,
  primaryKey,
  text,
  unique,
} from 'drizzle-orm/pg-core';
import { FEED_KINDS, type UnreadClusters } from '../model/snapshot.ts';
import { digestKey, privateSchema, time, timeIndex } from './columns.ts';

export const feedKind = privateSchema.enum('feed_kind', FEED_KINDS);
export const feedOrigin = privateSchema.enum('feed_origin', ['poll', 'import']);
export const pastOrigin = privateSchema.enum('past_origin', ['poll', 'backfill', 'import']);
export const outcome = privateSchema.enum('outcome', ['ok', 'partial', 'failed']);

export const feeds = privateSchema.table(
  'feeds',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    source: text().notNull(),
    feed: text().notNull(),
    /** The settings that decide what the feed can see. Under other ones, it is another row. */
    scope: text().notNull(),
    kind: feedKind().notNull(),
    origin: feedOrigin().notNull(),
    /** Whether it is meant to be polled. */
    in_service: boolean().notNull().default(false),
    /** The version goes up with every change to the feed's history, so that a writer notices another. */
    version: bigint({ mode: 'number' }).notNull().default(0),
    last_snapshot_at: time(),
    /** The latest unbroken stretch of knowledge. Earlier ones are in `coverage`. */
    fresh_since: time(),
    fresh_until: time(),
    /** This stays set until the next snapshot, even once the feed is back in service. */
    retired_at: time(),
    leased_until: time(),
    /** True from the upgrade of stored format 1 until the next snapshot, which may tell merged offers apart. */
    may_hold_merged_offers: boolean().notNull().default(false),
    /** How many revisions the collector had that read the last snapshot. */
    revision: integer().notNull().default(0),
    unread_clusters: jsonb().$type<UnreadClusters>().notNull().default({}),
    /** The settings file from which `gpuledger poll` last polled it, unless a worker has taken it over since. */
    polled_from: text(),
    /** In a feed that holds another's past while that is being read, this is the other's id. */
    past_of: integer(),
    /** The date in the data of the last list that had one, and the start of the poll that read it. */
    answer_date: time(),
    answer_read_at: time(),
    /** The words that the data's licence asks for, wherever the data is shown or saved. */
    credit: text(),
    /** Whether the feed republishes others' prices. */
    is_second_hand: boolean().notNull().default(false),
    /** The source whose nodes this feed's replicas describe. Such a feed makes no cluster of its own. */
    describes: text(),
  },
  (feed) => [
    unique('feeds_one_per_scope').on(feed.source, feed.feed, feed.scope),
    check('feeds_fresh_after_snapshot', sql`fresh_since <= last_snapshot_at and last_snapshot_at < fresh_until`),
  ],
);

export const feedId = () =>
  integer()
    .notNull()
    .references(() => feeds.id);

/**
 * A finished stretch in which a feed was fresh, and the gap after it, up to the next snapshot or its retirement.
 * A retired feed that comes back and fails has a gap after an empty stretch, which lasts until infinity for now.
 */
export const coverage = privateSchema.table(
  'coverage',
  { feed_id: feedId(), fresh_since: time().notNull(), fresh_until: time().notNull(), gap_until: time().notNull() },
  (row) => [
    primaryKey({ columns: [row.feed_id, row.fresh_since] }),
    check('coverage_runs_forward', sql`fresh_since <= fresh_until and fresh_until <= gap_until`),
  ],
);

/** Each run of snapshots that was joined to a feed from before its own first. `poll` stands for another source's polls. */
export const pasts = privateSchema.table(
  'pasts',
  { feed_id: feedId(), first_at: time().notNull(), last_at: time().notNull(), origin: pastOrigin().notNull() },
  (row) => [primaryKey({ columns: [row.feed_id, row.first_at] }), check('pasts_run_forward', sql`first_at <= last_at`)],
);

/** The stretch of its own past that a feed is reading, or has read last. */
export const backfills = privateSchema.table(
  'backfills',
  {
    feed_id: integer()
      .primaryKey()
      .references(() => feeds.id, { onDelete: 'cascade' }),
    since: time().notNull(),
    until: time().notNull(),
    /** Everything before this time has been saved. */
    read_until: time().notNull(),
    finished_at: time(),
    /** Workers leave the backfill alone until then, because one is reading it or because it has just failed. */
    leased_until: time().notNull(),
    /** How many attempts in a row have failed, and why the last one did. */
    failures: integer().notNull().default(0),
    error: text(),
  },
  () => [check('backfills_run_forward', sql`since <= read_until and read_until <= until`)],
);

const pollColumns = () => ({
  started_at: time().notNull(),
  finished_at: time().notNull(),
  feed_id: feedId(),
  outcome: outcome().notNull(),
  requests: integer().notNull(),
  items: integer(),
  rejected: integer(),
  changes: integer().notNull(),
  error_kind: text(),
  error: text(),
  /** Use cannot be read back snapshot by snapshot, so this tells whether a file that comes again states the same. */
  use_digest: digestKey(),
});

/** The polls that are not packed: all from a feed's last snapshot on, all that were not ok, and some others. */
export const polls = privateSchema.table('polls', pollColumns(), (poll) => [
  index('polls_by_feed').on(poll.feed_id, poll.started_at),
  timeIndex('polls_by_time', poll.started_at),
  index('polls_with_errors').on(poll.started_at).where(sql`error is not null`),
  index('polls_to_pack').on(poll.feed_id, poll.started_at).where(sql`outcome = 'ok'`),
  check('polls_say_why', sql`(outcome = 'ok') = (error is null)`),
]);

const packedNumbers = customType<{ data: string }>({ dataType: () => 'varbit' });

/** Each row holds 32 polls of a feed that were ok. The SQL file feeds/packs.sql reads them, and indexes their times. */
export const pollPacks = privateSchema.table(
  'poll_packs',
  {
    /** When the first and the last of the polls started. */
    first_at: time().notNull(),
    last_at: time().notNull(),
    feed_id: feedId(),
    /** These two are in milliseconds. The offsets count from `first_at`. */
    start_offsets: packedNumbers().notNull(),
    durations: packedNumbers().notNull(),
    requests: packedNumbers().notNull(),
    items: packedNumbers().notNull(),
    rejected: packedNumbers().notNull(),
    changes: packedNumbers().notNull(),
    /** This is NULL if none of the polls has a digest. */
    use_digests: digestKey().array(),
  },
  (pack) => [index('poll_packs_by_feed').on(pack.feed_id, pack.first_at), timeIndex('poll_packs_by_end', pack.last_at)],
);

/** Every poll, packed or not. */
export const allPolls = privateSchema.view('all_polls', pollColumns()).existing();

/**
 * How many of a feed's polls gave a snapshot in each UTC day. Triggers on `polls` and `poll_packs` keep it. With a row
 * for each day, pruning locks no row that a poll needs.
 */
export const snapshotCounts = privateSchema.table(
  'snapshot_counts',
  { feed_id: integer().notNull(), day: time().notNull(), snapshots: integer().notNull() },
  (row) => [primaryKey({ columns: [row.feed_id, row.day] })],
);
