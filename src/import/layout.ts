import type { Database } from '../database/connect.ts';
import type { LoadHistory } from '../ledger/history.ts';
import type { Period, Stored } from '../ledger/stored.ts';
import type { Cells, Getter } from '../mapping/cells/cells.ts';
import type { Kind } from '../mapping/columns.ts';
import type { ReplicaColumns } from '../mapping/rows/replicas.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import type { StatedGpu } from '../model/gpu.ts';
import type { FeedKind } from '../model/snapshot.ts';

/** The rows that have one time. */
export interface RowsAtTime {
  timeMs: number;
  rows: number[];
}

export interface RowReader<Item> {
  /** Makes the rows of one snapshot into items. It leaves out the bad rows, which the sheet keeps. */
  itemsOf(rows: number[], catalogue: Catalogue): Item[];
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

/** Ties a file's items to those that its source already holds, which may have been spelt otherwise. */
export interface Matcher<Item> {
  /** Returns the items of one snapshot by their identities in the ledger. */
  match(items: Item[]): Map<string, Item>;
  /** Returns what some matched items state, as texts that are equal if the statements are. */
  describe(items: Iterable<Item>): string[];
  /** Returns the same texts for all that the ledger holds of a period. */
  readBack(period: Period): Promise<Stored<string>[]>;
  /** Returns a digest of the use that some matched items state, or nothing if they state none. */
  useDigestOf?(items: Iterable<Item>): string | undefined;
  /** Returns sentences for the user about all that has been matched. */
  warnings?(): string[];
}
