import { and, inArray, isNull, notInArray, sql } from 'drizzle-orm';
import { type Source, timedFor, timingsOf } from '../collectors/source.ts';
import { readClock } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import { shared } from '../database/shared.ts';
import { alertKey, type Labels, type Message } from '../model/alert.ts';
import { alertRules, alerts } from '../schema/alerts.ts';
import { advance } from './advance.ts';
import { messagesOf } from './message.ts';
import type { Rule } from './rule.ts';
import { save } from './save.ts';
import { matchSilences } from './silences.ts';
import { UsualPrices } from './usual-prices.ts';
import { checkWarnings } from './warnings.ts';

/** What a worker keeps from one evaluation of a rule to the next. */
interface WorkerState {
  usualPrices: UsualPrices;
  /** Whether to evaluate the rule now, given when any worker last did. */
  isDue(evaluatedAt: Date | undefined, now: Date): boolean;
}

const storedState = shared(async (db, names: string[]) => {
  const rows = await db.select().from(alertRules).where(inArray(alertRules.rule, names));
  const now = await readClock(db);
  return (name) => ({ stored: rows.find(({ rule }) => rule === name), now });
});

/**
 * Evaluates the rule once, moves its alerts on, and returns the messages that it put in the outbox. Rules that are
 * evaluated at the same moment on one pool share their queries.
 */
export async function evaluate(
  db: Database,
  rule: Rule,
  sources: Source[],
  { usualPrices, isDue }: WorkerState = { usualPrices: new UsualPrices(db), isDue: () => true },
): Promise<Message[]> {
  // The stored state is read first, so that an evaluation which another worker has overtaken is never acted on.
  const { stored, now } = await storedState(db, rule.name);
  if ((stored && +now === +stored.evaluated_at) || !isDue(stored?.evaluated_at, now)) return [];
  const sourceNamed = (name: string | null) => sources.find((source) => source.name === name);
  function staleAfterMsOf(name: string, feedName?: string): number {
    const source = sourceNamed(name);
    const feed = source?.feeds.find((each) => each.name === feedName);
    return source ? timedFor(source, feed).staleAfterMs : 0;
  }
  const creditOf = (name: string | null) => sourceNamed(name)?.feeds.find(({ credit }) => credit)?.credit;
  const storedAlerts = Object.values(stored?.subjects ?? {});
  // Under another `when`, the same GPU or replica has another alert.
  const followed = storedAlerts.filter(({ when }) => when === rule.when).map(({ labels }) => labels);
  const isFollowed = (labels: Labels) =>
    stored?.selection_digest === rule.selectionDigest && alertKey(rule.when, labels) in stored.subjects;
  const evaluations = await rule.evaluate({ db, now, followed, isFollowed, usualPrices, staleAfterMsOf, creditOf });

  const shortestStaleMs = Math.min(...timingsOf(sources).map(({ staleAfterMs }) => staleAfterMs));
  // The last evaluation is in the future if the clock has stepped back.
  const wasWatching = !!stored && now > stored.evaluated_at && +now - +stored.evaluated_at <= shortestStaleMs;
  const isSilenced = await matchSilences(db, rule.name, [
    ...evaluations.filter(({ isMet }) => isMet),
    ...storedAlerts.flatMap(({ labels, unsentFiring }) => (unsentFiring ? { ...unsentFiring, labels } : [])),
  ]);
  const outcome = advance(rule, stored, { now, evaluations, isSilenced, wasWatching });

  const { messages, deliveries } = messagesOf(rule, outcome.notifications, now);
  const warnings = checkWarnings(rule, sources, evaluations);
  const isSaved = await save(db, rule, { ...outcome, previous: stored, now, warnings, deliveries });
  return isSaved ? messages : [];
}

/** Ends the alerts of all rules but those with these names. Their incidents are then resolved, and nothing else is sent. */
export async function dropOtherRules(db: Database, names: string[]): Promise<void> {
  await db.delete(alertRules).where(notInArray(alertRules.rule, names));
  await db
    .update(alerts)
    .set({ ended_at: sql`now()`, ended_as: 'dropped' })
    .where(and(isNull(alerts.ended_at), notInArray(alerts.rule, names)));
}
