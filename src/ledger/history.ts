import type { Database } from '../database/connect.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import type { Problem, Reading, Rejection, Snapshot } from '../model/snapshot.ts';
import type { feeds } from '../schema/feeds.ts';
import type { SnapshotTime } from './spans.ts';

export type FeedRow = typeof feeds.$inferSelect;

export interface Applied {
  changes: number;
  /** How many offers or clusters there are, if the snapshot did not list them all. */
  size?: number;
  /** What is wrong with the snapshot, besides its rejected items. */
  problem?: Problem;
  /** The rejected items that make the snapshot partial. The default is all of them. */
  losses?: Rejection[];
}

/** The last known state of one feed's offers or clusters, in memory. It turns snapshots into rows. */
export interface History<Item> {
  /** How many offers or clusters the last snapshot had. */
  readonly size: number;
  /** The keys of what the last snapshot lacked, and that is not yet taken for gone. */
  readonly alreadyMissing: Set<string>;
  /** Returns the keys of what was there and is not in `reading`, with no rejected item to account for it. */
  missingFrom(reading: Reading<Item>): Set<string>;
  apply(snapshot: Snapshot<Item>, time: SnapshotTime): Applied;
  /** Returns the rows made since the last call, under the names that the SQL function `save_changes` reads. */
  takeRows(): object;
}

export type LoadHistory<Item> = (db: Database, feed: FeedRow, catalogue: Catalogue) => Promise<History<Item>>;
