import type { Database } from '../database/connect.ts';
import type { Reading, Snapshot } from '../model/snapshot.ts';
import type { Moment } from './spans.ts';

/** The last known state of one feed's offers or clusters, in memory. It turns snapshots into rows. */
export interface History<Item> {
  /** How many offers or clusters were there when last seen. */
  readonly size: number;
  /** The keys of what was there and is not in `reading`, with no rejected item to account for it. */
  missingFrom(reading: Reading<Item>): Set<string>;
  /** Returns the number of changes. */
  apply(snapshot: Snapshot<Item>, moment: Moment): number;
  /** The rows made since the last call, under the names that `write_changes` reads. */
  takeRows(): object;
}

export type LoadHistory<Item> = (db: Database, feedId: number) => Promise<History<Item>>;
