import { and, eq, isNull, notInArray, sql } from 'drizzle-orm';
import type { Source } from '../app/settings.ts';
import type { Database } from '../database/connect.ts';
import { readClock } from '../ledger/polls.ts';
import { alertRules, alerts } from '../schema/alerts.ts';
import { type Message, messageAbout, sentenceOf } from './message.ts';
import type { Rule, Sighting } from './rule.ts';
import { step, type Tracked } from './state.ts';

type Memory = typeof alertRules.$inferSelect;

interface Outcome {
  subjects: Record<string, Tracked>;
  firing: Sighting[];
  resolved: Sighting[];
  /** The keys of subjects that the settings no longer cover. They end without a message. */
  dropped: string[];
}

/** Looks once, moves the rule's alerts on, and returns the messages that it put in the outbox. */
export async function evaluate(db: Database, rule: Rule, sources: Source[]): Promise<Message[]> {
  // The memory is read before the look, so that a look which another worker has overtaken is never acted on.
  const [memory] = await db.select().from(alertRules).where(eq(alertRules.rule, rule.name));
  const now = await readClock(db);
  if (memory && now <= memory.evaluated_at) return [];
  const staleAfterMsOf = (name: string) => sources.find((source) => source.name === name)?.staleAfterMs ?? 0;
  const seen = await rule.look({ db, now, staleAfterMsOf });
  // Under another `when`, the same GPU or replica is another subject.
  const sightings = seen.map((sighting) => ({ ...sighting, key: `${rule.when} ${sighting.key}` }));

  const shortestStaleMs = Math.min(...sources.map((source) => source.staleAfterMs));
  const wasWatching = memory !== undefined && +now - +memory.evaluated_at <= shortestStaleMs;
  const outcome = advance(rule, memory, sightings, +now, wasWatching);
  const messages = (['firing', 'resolved'] as const).flatMap((status) =>
    outcome[status].length > 0 ? messageAbout(rule, status, outcome[status], now) : [],
  );
  return (await save(db, rule, memory, now, outcome, messages)) ? messages : [];
}

function advance(
  rule: Rule,
  memory: Memory | undefined,
  sightings: Sighting[],
  nowMs: number,
  wasWatching: boolean,
): Outcome {
  const tracked = new Map(Object.entries(memory?.subjects ?? {}));
  const seen = new Set(sightings.map(({ key }) => key));
  const absent = [...tracked].flatMap(([key, { name }]): Sighting | [] =>
    seen.has(key) ? [] : { key, name, holds: false, text: 'is no longer listed.', facts: {} },
  );
  const isSameScope = memory?.scope_digest === rule.scopeDigest;

  const outcome: Outcome = {
    subjects: {},
    firing: [],
    resolved: [],
    dropped: isSameScope ? [] : absent.map(({ key }) => key),
  };
  for (const sighting of isSameScope ? [...sightings, ...absent] : sightings) {
    const timing = { forMs: Math.max(rule.forMs, sighting.graceMs ?? 0), resolveAfterMs: rule.resolveAfterMs };
    const stored = tracked.get(sighting.key);
    // Time in which no worker looked is unknown time.
    const previous = wasWatching ? stored : step(stored, null, nowMs, timing);
    const { event, ...next } = step(previous, sighting.holds, nowMs, timing);
    if (event) outcome[event].push(sighting);
    if (next.isFiring || next.turningSinceMs !== null)
      outcome.subjects[sighting.key] = { name: sighting.name, ...next };
  }
  return outcome;
}

/** One statement, and so one transaction: the state, the history and the outbox change together or not at all. */
async function save(
  db: Database,
  rule: Rule,
  memory: Memory | undefined,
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
      insert into gpuledger_private.alert_rules as stored (rule, evaluated_at, scope_digest, subjects)
      values (${rule.name}, ${now}, ${rule.scopeDigest}, ${json(outcome.subjects)})
      on conflict (rule) do update
      set evaluated_at = excluded.evaluated_at, scope_digest = excluded.scope_digest, subjects = excluded.subjects
      where stored.evaluated_at = ${memory?.evaluated_at ?? null}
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

/** Ends, without a message, the alerts of rules that are no longer in the settings. */
export async function dropOtherRules(db: Database, rules: Rule[]): Promise<void> {
  const names = rules.map(({ name }) => name);
  await db.delete(alertRules).where(notInArray(alertRules.rule, names));
  await db
    .update(alerts)
    .set({ ended_at: sql`now()`, ended_as: 'dropped' })
    .where(and(isNull(alerts.ended_at), notInArray(alerts.rule, names)));
}
