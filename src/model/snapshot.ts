import type { ErrorKind } from './errors.ts';
import type { Offer } from './offer.ts';

export const FEED_KINDS = ['offers', 'clusters', 'rates'] as const;
export type FeedKind = (typeof FEED_KINDS)[number];

export const feedName = ({ source, feed }: { source: string; feed: string }): string => `${source}/${feed}`;

/** An item that could not be read. What shares its id (a cloud id or a cluster id) is not taken for gone. */
export interface Rejection {
  id: string | null;
  kind: ErrorKind;
  reason: string;
  /** Set this if the source itself says that it has no news of the item. That is no fault, so the poll stays ok. */
  isExpected?: boolean;
  /** The item as a mapping found it. Only a dry run shows it, as it may hold secrets. */
  item?: unknown;
  /** What the mapping says for the column that could not be read. */
  expression?: string;
}

/** When a list was made, by its own account. If one reading has several dates, the latest counts. */
export interface AnswerDate {
  answerDate: Date;
}

/** What is known of a stored offer as well as of one that was just read. */
export type OfferOutline = Pick<Offer, 'cloud_id' | 'stock'>;

/**
 * A change to a collector, after which it yields other offers from the same answers. It returns true for each offer
 * that the change may have added or dropped.
 */
export type Revision = (offer: OfferOutline) => boolean;

/** One pass over a feed's whole list. */
export interface Reading<Item> {
  /** The offers by their identity, the clusters by their id, or the rates by their day and currency. */
  items: Map<string, Item>;
  rejected: Rejection[];
  /** The date in the data, if the list is only as fresh as that. */
  answerDate?: Date;
}

/**
 * What it means that something known is not in a snapshot:
 * - `gone`: it is sold out or removed;
 * - `unconfirmed`: it is missing, but not yet believed to be gone, so its last state holds until that is stale;
 * - `unread`: it may be there but could not be read, so its last state holds in the same way;
 * - `out_of_sight`: it is no longer asked for, and unknown from now on.
 */
export type Absence = 'gone' | 'unconfirmed' | 'unread' | 'out_of_sight';

/** Why a snapshot is only partial. */
export interface Problem {
  kind: ErrorKind;
  message: string;
}

/** The clusters that a feed's last snapshot could not read, by id. `stale_at` is when their last state runs out. */
export type UnreadClusters = Record<string, { stale_at: string; reason: string }>;

/** A successful poll, or the rows of an imported file that have one time. */
export interface Snapshot<Item> extends Reading<Item> {
  at: Date;
  finishedAt: Date;
  staleAfterMs: number;
  /** What it means that something is missing, once that is believed. */
  absence: 'gone' | 'out_of_sight';
  /**
   * With this, the snapshot lists only what may have changed, and all else goes on as it was. These are the earlier
   * states of what has changed, so whatever is here and not in `items` is gone. A cluster, in either, has only the
   * replicas that may have changed, which is all of them if it was renamed. The snapshot before must still hold, and
   * must have been given to the same recorder.
   */
  replaced?: Item[];
  /** The keys of the missing items whose absence is believed. Without it, the snapshot is taken as given. */
  confirmed?: ReadonlySet<string>;
  /** All the revisions of the collector that read it, oldest first. */
  revisions?: Revision[];
  /** A digest of the replicas' use, for a snapshot from a file that states any. */
  useDigest?: string;
  requests: number;
  /** What makes the snapshot partial, besides its rejected items. */
  problem?: Problem;
}

export const isRejection = (item: object): item is Rejection => 'reason' in item;

export const isAnswerDate = (item: object): item is AnswerDate => 'answerDate' in item;

/** Gives the first reason, and how many more there are. */
export function summarizeRejections([first, ...rest]: Rejection[]): Problem | null {
  if (!first) return null;
  return { kind: first.kind, message: rest.length > 0 ? `${first.reason} (and ${rest.length} more)` : first.reason };
}

/** Every source of the demo has this prefix, so that simulated rows say so wherever they are shown. */
export const DEMO_PREFIX = 'demo-';
