import type { LoadHistory } from '../ledger/history.ts';
import type { FeedKind } from '../model/snapshot.ts';
import type { Cells } from './cells.ts';

/** One kind of file that can be imported. */
export interface Layout<Item> {
  /** The name of the feed that its snapshots go to. */
  feed: string;
  kind: FeedKind;
  /** The columns that are read, besides `time`. */
  columns: readonly string[];
  /** Public columns that follow from the others, and are passed over without remark. */
  derived: readonly string[];
  loadHistory: LoadHistory<Item>;
  /** Checks the columns, and returns the function that makes the rows with one time into a snapshot's items. */
  prepare(cells: Cells): (rows: Iterable<number>) => Map<string, Item>;
}
