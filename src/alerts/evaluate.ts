import { and, eq, isNull, notInArray, sql } from 'drizzle-orm';
import type { Source } from '../collectors/source.ts';
import { readClock } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import type { Message, Tracked } from '../model/alert.ts';
import { alertRules, alerts } from '../schema/alerts.ts';
import { messageAbout, sentenceOf } from './message.ts';
import type { Evaluation, Rule } from './rule.ts';
import { step } from './state.ts';

type StoredRule = typeof alertRules.$inferSelect;

interface Outcome {
  subjects: Record<string, Tracked>;
  firing: Evaluation[];
  resolved: Evaluation[];
  /** These were firing already, and have moved enough to be told of again. */
  changed: Evaluation[];
  /** The keys of subjects that the settings no longer cover. They end without a message. */
  dropped: string[];
}

/** Evaluates the rule once, moves its alerts on, and returns the messages that it put in the outbox. */
export async function evaluate(db: Database, rule: Rule, sources: Source[]): Promise<Message[]> {
  // The stored state is read first, so that an evaluation which another worker has overtaken is never acted on.
  const [stored] = await db.select().from(alertRules).where(eq(alertRules.rule, rule.name));
  const now = await readClock(db);
  if (stored && +now === +stored.evaluated_at) return [];
  const staleAfterMsOf = (name: string) => sources.find((source) => source.name === name)?.staleAfterMs ?? 0;
  const seen = await rule.evaluate({ db, now, staleAfterMsOf });
  // Under another `when`, the same GPU or replica is another subject.
  const evaluations = seen.map((evaluation) => ({ ...evaluation, key: `${rule.when} ${evaluation.key}` }));

  const shortestStaleMs = Math.min(...sources.map((source) => source.staleAfterMs));
  // The last evaluation is in the future if the clock has stepped back.
  const wasWatching = !!stored && now > stored.evaluated_at && +now - +stored.evaluated_at <= shortestStaleMs;
  const outcome = advance(rule, stored, evaluations, +now, wasWatching);
  const messages = (['firing', 'changed', 'resolved'] as const).flatMap((news) =>
    outcome[news].length > 0 ? messageAbout(rule, news, outcome[news], now) : [],
  );
  return (await save(db, rule, stored, now, outcome, messages)) ? messages : [];
}

function advance(
  rule: Rule,
  stored: StoredRule | undefined,
  evaluations: Evaluation[],
  nowMs: number,
  wasWatching: boolean,
): Outcome {
  const tracked = new Map(Object.entries(stored?.subjects ?? {}));
  const seen = new Set(evaluations.map(({ key }) => key));
  const absent = [...tracked].flatMap(([key, { name }]): Evaluation | [] =>
    seen.has(key) ? [] : { key, name, isMet: false, text: rule.absentText ?? 'is no longer listed.', facts: {} },
  );
  const isSameSelection = stored?.selection_digest === rule.selectionDigest;

  const outcome: Outcome = {
    subjects: {},
    firing: [],
    resolved: [],
    changed: [],
    dropped: isSameSelection ? [] : absent.map(({ key }) => key),
  };
  for (const evaluation of isSameSelection ? [...evaluations, ...absent] : evaluations) {
    const timing = { forMs: Math.max(rule.forMs, evaluation.graceMs ?? 0), resolveAfterMs: rule.resolveAfterMs };
    const known = tracked.get(evaluation.key);
    // Time in which no worker evaluated the rule is unknown time.
    const previous = wasWatching ? known : step(known, null, nowMs, timing);
    const { event, ...next } = step(previous, evaluation.isMet, nowMs, timing);
    if (event) outcome[event].push(evaluation);
    const level = evaluation.isMet && next.isFiring ? evaluation.level : undefined;
    const lastLevel = known?.isFiring ? known.toldLevel : undefined;
    const hasChanged = level !== undefined && lastLevel !== undefined && rule.change?.isWorthTelling(level, lastLevel);
    if (hasChanged) outcome.changed.push(evaluation);
    if (next.isFiring || next.turningSinceMs !== null) {
      const toldLevel = hasChanged ? level : (lastLevel ?? level);
      outcome.subjects[evaluation.key] = { name: evaluation.name, ...next, toldLevel };
    }
  }
  return outcome;
}

/** This is one statement, and so one transaction. The state, the history and the outbox change together or not at all. */
async function save(
  db: Database,
  rule: Rule,
  stored: StoredRule | undefined,
  now: Date,
  outcome: Outcome,
  messages: Message[],
) {
  const json = (value: unknown) => sql`${JSON.stringify(value)}::jsonb`;
  const fired = outcome.firing.map((each) => ({ subject: each.key, name: each.name, text: sentenceOf(each) }));
  const ended = [
    ...outcome.resolved.map(({ key }) => ({ subject: key, ended_as: 'resolved' })),
    ...outcome.dropped.map((key) => ({ subject: key, ended_as: 'dropped' })),
  ];
  const posts = messages.flatMap((message) => rule.notify.map((channel) => ({ channel, message })));

  const saved = await db.execute(sql`
    with saved as (
      insert into gpuledger_private.alert_rules as old (rule, evaluated_at, selection_digest, subjects)
      values (${rule.name}, ${now}, ${rule.selectionDigest}, ${json(outcome.subjects)})
      on conflict (rule) do update
      set evaluated_at = excluded.evaluated_at, selection_digest = excluded.selection_digest, subjects = excluded.subjects
      where old.evaluated_at = ${stored?.evaluated_at ?? null}
      returning rule, evaluated_at
    ),
    fired as (
      insert into gpuledger_private.alerts (rule, subject, fired_at, condition, name, text)
      select rule, subject, evaluated_at, ${rule.when}, name, text
      from saved, jsonb_to_recordset(${json(fired)}) as fired (subject text, name text, text text)
    ),
    ended as (
      update gpuledger_private.alerts alert set ended_at = evaluated_at, ended_as = ended.ended_as
      from saved, jsonb_to_recordset(${json(ended)}) as ended (subject text, ended_as text)
      where (alert.rule, alert.subject) = (saved.rule, ended.subject) and alert.ended_at is null
    ),
    posted as (
      insert into gpuledger_private.outbox (channel, message)
      select channel, message from saved, jsonb_to_recordset(${json(posts)}) as post (channel text, message jsonb)
    )
    select from saved`);
  return saved.length > 0;
}

/** Ends, without a message, the alerts of all rules but those with these names. */
export async function dropOtherRules(db: Database, names: string[]): Promise<void> {
  await db.delete(alertRules).where(notInArray(alertRules.rule, names));
  await db
    .update(alerts)
    .set({ ended_at: sql`now()`, ended_as: 'dropped' })
    .where(and(isNull(alerts.ended_at), notInArray(alerts.rule, names)));
}
