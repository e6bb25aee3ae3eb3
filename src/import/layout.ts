import type { Database } from '../database/connect.ts';
import type { LoadHistory } from '../ledger/history.ts';
import type { Period, Stored } from '../ledger/stored.ts';
import type { Cells, Getter } from '../mapping/cells/cells.ts';
import type { Kind } from '../mapping/columns.ts';
import type { ReplicaColumns } from '../mapping/rows/replicas.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import type { StatedGpu } from '../model/gpu.ts';
import type { FeedKind, Snapshot } from '../model/snapshot.ts';

/** The rows that have one time. */
export interface RowsAtTime {
  timeMs: number;
  rows: number[];
}

/** What some rows say. Where only changes are listed, `ended` has what the rows that no longer hold had said. */
export interface Listing<Item> {
  items: Item[];
  ended?: Item[];
}

export interface RowReader<Item> {
  /**
   * Returns the function that reads the rows of each moment in turn. It leaves out the bad rows, which the sheet keeps.
   * See `MomentRows` for what it takes.
   */
  open(catalogue: Catalogue): (rows: number[], endedRows?: number[]) => Listing<Item>;
  /** Returns the function that gives a text which is equal for the rows of one offer or replica. A log needs that. */
  findKeys(times: RowsAtTime[]): (row: number) => string;
  replicaColumns?: ReplicaColumns;
  /** Only a file that has this can have several times in one snapshot. */
  providerOf?: Getter<string>;
  /** Returns the identities of the offers in some rows. */
  identitiesIn?: (rows: number[]) => Set<string>;
}

/** Describes one kind of file that can be imported. */
export interface Layout<Item> {
  /** The name of the feed that its snapshots go to, which is also the kind of its mapping. */
  feed: Kind;
  kind: FeedKind;
  loadHistory: LoadHistory<Item>;
  /** Checks the columns, and returns what reads their rows. */
  prepare(cells: Cells, options: { autoscaled?: boolean }): RowReader<Item>;
  gpusOf(item: Item): (StatedGpu | null)[];
  /** Loads what the feed already holds, for a file to be matched against. */
  openMatcher(db: Database, feedId: number, catalogue: Catalogue): Promise<Matcher<Item>>;
}

/** The part of a snapshot that comes from a file's rows. */
export interface Matched<Item> extends Pick<Snapshot<Item>, 'items' | 'replaced' | 'useDigest'> {
  /** The number of rows that gave way to another row for the same offer. */
  mergedRows?: number;
}

/** Ties a file's items to those that its source already holds, which may have been spelt otherwise. */
export interface Matcher<Item> {
  /** Takes each snapshot in turn, and gives its items their identities in the ledger. */
  match(listing: Listing<Item>): Matched<Item>;
  /** Returns what some matched items state, as texts that are equal if the statements are. */
  describe(items: Iterable<Item>): string[];
  /** Returns the same texts for all that the ledger holds of a period. */
  readBack(period: Period): Promise<Stored<string>[]>;
  /** Returns sentences for the user about all that has been matched. */
  warnings?(): string[];
}
