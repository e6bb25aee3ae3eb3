/** What the matching of offers and the matching of clusters have in common. */
import { type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { UserError } from '../../model/errors.ts';
import type { FeedRow } from '../history.ts';
import type { Range } from './timeline.ts';

/** A feed that a past may be joined to. */
export interface Target {
  feed: FeedRow;
  /** The time of its own first snapshot. This is null if it has none, and it can then be given nothing. */
  firstAt: Date | null;
  /** The imported time that is about to be deleted. What the feed has only there continues nothing. */
  replaced: Range[];
}

/** Says where the history of one offer, cluster or replica goes. */
export interface Move {
  old_key: string;
  key: string;
  feed_id: number;
  cluster_key?: string;
  cluster_id?: string;
  /** The currencies that an offer has had in the past. */
  currencies?: string[];
  /** The row that the feed needs for it, if the feed may not have one yet, and the table of that row. */
  identity?: { table: PgTable; row: object };
  /** This is set for an offer or a cluster, and says whether the feed already has it. */
  isContinued?: boolean;
  /** A sentence for the user, where the match was not by id. */
  remark?: string;
}

/** Tests whether what has `key` keeps any of its spans. */
export function outlasts({ replaced }: Target, spans: PgTable, key: SQL): SQL {
  if (replaced.length === 0) return sql`true`;
  const ranges = replaced.map(({ from, until }) => sql`tstzrange(${from}, ${until})`);
  return sql`exists (
    select from ${spans} span
    where span.key = ${key} and not tstzrange(valid_from, valid_to) <@ tstzmultirange(${sql.join(ranges, sql`, `)}))`;
}

/** Returns the only one of `choices`, or refuses `what`, which is something that the past has. */
export function onlyTarget(choices: Target[], all: Target[], what: string): Target {
  const [only] = choices;
  if (only?.firstAt && choices.length === 1) return only;
  const names = all.map(({ feed, firstAt }) => (firstAt ? feed.feed : `${feed.feed}, which has no snapshot yet`));
  throw new UserError(
    `It is not clear which feed of "${all[0]?.feed.source}" would have listed ${what}. The feeds are: ${names.join('; ')}. ` +
      'Import the rows of each feed apart, and name that feed with --feed.',
  );
}
