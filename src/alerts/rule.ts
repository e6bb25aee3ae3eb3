/** The contract between a kind of rule and the rest of gpuledger. */
import * as z from 'zod';
import type { Source } from '../collectors/source.ts';
import type { Database } from '../database/connect.ts';
import type { Labels, Report } from '../model/alert.ts';
import { SECOND_MS } from '../model/duration.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { duration, list, section, word } from '../settings/fields.ts';
import { FILTERS, type Filters, filtersOf, filtersSchema } from '../settings/filters.ts';
import type { Recipient } from './channels/channel.ts';
import type { Timing } from './state.ts';
import type { UsualPrices } from './usual-prices.ts';

/** What a rule makes of one subject (a GPU in a market, a replica, a cluster or a feed) right now. */
export interface Evaluation extends Report {
  labels: Labels;
  name: string;
  /** A text that tells a time is given here again without it, for the lists of alerts, which show the time apart. */
  current?: { text: string; since: Date | null };
  /** Whether the rule's condition is met, or null if that is not known. */
  isMet: boolean | null;
  /** Why `isMet` is not known, as a sentence. The sentence is stored, so it must not change from check to check. */
  heldBecause?: string;
  /** The least time for which the condition must be met, whatever the rule's `for`. */
  graceMs?: number;
  /** Set this for something that has happened and cannot be mended. It is told at once, with no reminder and no end. */
  isOneOff?: boolean;
  /** Since when the subject has had its level. Later levels are compared with one that has lasted for `resolve_after`. */
  levelSinceMs?: number;
  /** For a rule on offers: who sells the best offer, and whose stale offers would meet the condition. */
  sellers?: { best: string; stale: string[] };
  /** What the rule had to leave out in judging the subject, as sentences. */
  warnings?: string[];
}

export interface EvaluationContext {
  db: Database;
  now: Date;
  /** The labels of the alerts that are firing, are about to fire, or have a report that is still to be sent. */
  followed: Labels[];
  /** Whether the alert with these labels is followed, and began under the settings that the rule has now. */
  isFollowed(labels: Labels): boolean;
  usualPrices: UsualPrices;
  staleAfterMsOf(source: string, feed?: string): number;
  /** Returns the words that must go with a source's prices, if it has any. */
  creditOf(source: string | null): string | undefined;
}

/** What one rule looks for, given its settings. */
export interface Condition {
  defaultForMs: number;
  /** Set this if the condition itself looks back over the rule's `for`. Its alerts then fire as soon as it is met. */
  looksBack?: boolean;
  /** The description is worded for people, as in `below $2.00 per GPU-hour`. */
  description: string;
  /** A message's title is one of these, and then the one subject's name or the number of subjects. */
  titles: { firing: string; changed?: string; resolved: string };
  noun: string;
  /** The currency into which prices must be converted before the rule can judge them. */
  limitCurrency?: string;
  /** With this test, an alert that is firing is sent again when its level has moved enough. */
  isSignificantChange?: (level: number, sentLevel: number) => boolean;
  /** What to say of a subject that `evaluate` leaves out. The default is `is no longer listed.` */
  absentText?: string;
  /**
   * Returns every subject that meets the condition or is followed. One that is left out is gone, which resolves its
   * alert. Rules are evaluated together, so a query that is made with `sharedSelect` serves all of them.
   */
  evaluate(context: EvaluationContext): Promise<Evaluation[]>;
}

/** What a `when` stands for. */
export interface RuleType<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** The rule takes the filters of this kind. With null it watches all feeds, and takes only `sources`. */
  watches: FeedKind | null;
  /** The settings that the rule takes, besides the filters and those that every rule has. */
  settings: Shape;
  /** Returns what is wrong with the settings taken together, if anything is. */
  check?(settings: z.output<z.ZodObject<Shape>>): string | undefined;
  /** `currency` is the rule's own if it has that setting, and otherwise the top-level one. */
  condition(settings: z.output<z.ZodObject<Shape>> & { currency: string }, filters: Filters): Condition;
}

/** This function only lets TypeScript work out the type of the settings that `condition` is given. */
export const defineRule = <Shape extends z.ZodRawShape>(type: RuleType<Shape>): RuleType => type;

const ruleFields = {
  when: z.string(),
  for: duration(0).optional().describe('How long the condition must be met before the alert fires.'),
  resolve_after: duration(0)
    .optional()
    .describe(
      'How long the condition must be unmet before the alert resolves. The default is ten intervals of the slowest source ' +
        'that the rule watches, or 15m if that is less, and never under three intervals of the quickest.',
    ),
  gather: duration(0)
    .optional()
    .describe('How long after a message the next ones are gathered into one. It is 1m for a rule on clusters.'),
  repeat: duration(SECOND_MS).optional().describe('How often to send a reminder while something fires.'),
  notify: list(word).optional().describe('The channels to notify.'),
};

export interface RulePlan {
  condition(currency: string): Condition;
  watches: FeedKind | null;
  filters: Filters;
  settings: z.output<z.ZodObject<typeof ruleFields>>;
}

export function ruleSchema(type: RuleType): z.ZodType<RulePlan> {
  const { watches } = type;
  const taken = watches ? filtersOf(watches) : FILTERS.filter(({ name }) => name === 'sources');
  return section({
    ...Object.fromEntries(taken.map(({ name, schema }) => [name, schema])),
    ...ruleFields,
    ...type.settings,
  })
    .superRefine((settings, context) => {
      const mistake = type.check?.(settings);
      if (mistake) context.addIssue(mistake);
    })
    .transform((settings) => {
      const filters = filtersSchema.parse(settings);
      const condition = (currency: string) => type.condition({ currency, ...settings }, filters);
      return { condition, watches, filters, settings };
    });
}

export interface Rule extends Condition, Pick<RulePlan, 'watches' | 'filters'>, Timing {
  name: string;
  when: string;
  gatherMs: number;
  /** `repeatMs` is infinite for a rule that sends no reminders. */
  repeatMs: number;
  notify: string[];
  recipients: Recipient[];
  /** The digest of the settings that decide which subjects the rule has. */
  selectionDigest: string;
}

/** Applies the filter `sources` to a name from the settings, which the ledger may not have yet. */
export const isSourceWanted = ({ sources }: Filters, source: string): boolean =>
  sources?.some((name) => name.toLowerCase() === source.toLowerCase()) ?? true;

export const watchedSources = ({ watches }: Pick<Rule, 'watches'>, sources: Source[]): Source[] =>
  sources.filter(({ feeds }) => feeds.some(({ kind }) => kind === (watches ?? kind)));
