import type { z } from 'zod';
import type { Source } from '../app/settings.ts';
import type { Database } from '../database/connect.ts';
import type { FeedKind } from '../model/snapshot.ts';
import type { OfferFilters, ReplicaFilters } from '../queries/filters.ts';
import { duration, list, word } from '../settings/fields.ts';
import type { Timing } from './state.ts';

/** What a rule makes of one subject (a GPU in a market, a replica, a cluster or a feed) at this moment. */
export interface Sighting {
  /** Identifies the subject among those of the rule. */
  key: string;
  name: string;
  /** Null if it is not known. */
  holds: boolean | null;
  /** Completes a sentence that begins with the name. It is all that someone has, on a phone, to act on. */
  text: string;
  /** The same for programs. */
  facts: object;
  /** The least time for which it must hold, whatever the rule's `for`. */
  graceMs?: number;
}

export interface Moment {
  db: Database;
  now: Date;
  staleAfterMsOf(source: string): number;
}

/** What a `when` means. */
export interface Condition {
  /** Null if it watches feeds of both kinds. */
  watches: FeedKind | null;
  filters: OfferFilters & ReplicaFilters;
  defaultForMs: number;
  /** For people: `below $2.00 per GPU-hour`. */
  description: string;
  /** Of a message, given the one subject's name or the number of subjects. */
  titles: Record<'firing' | 'resolved', (subjects: string) => string>;
  noun: string;
  /** Returns every subject that there is. One that is left out is gone, which resolves its alert. */
  look(moment: Moment): Promise<Sighting[]>;
}

export const watchedSources = ({ watches }: Condition, sources: Source[]): Source[] =>
  sources.filter(({ feeds }) => feeds.some(({ kind }) => kind === (watches ?? kind)));

export interface Rule extends Condition, Timing {
  name: string;
  when: string;
  notify: string[];
  scopeDigest: string;
}

/** The settings that every rule takes. */
export const ruleFields = {
  when: word,
  for: duration(0).optional(),
  resolve_after: duration(0).optional(),
  notify: list(word).optional(),
  sources: list(word).optional(),
};

export type RuleSettings = z.output<z.ZodObject<typeof ruleFields>>;
export type RuleSchema = z.ZodType<Condition & { settings: RuleSettings }>;
