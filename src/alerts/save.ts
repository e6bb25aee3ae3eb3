import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Delivery } from '../model/alert.ts';
import type { Outcome } from './advance.ts';
import { sentenceOf } from './message.ts';
import type { Rule } from './rule.ts';

interface Change extends Outcome {
  /** When the rule was evaluated before, which is the version that this change was made from. */
  previousAt: Date | null;
  now: Date;
  open_incidents: Delivery[];
  deliveries: Delivery[];
}

const json = (value: unknown) => sql`${JSON.stringify(value)}::jsonb`;

/**
 * This is one statement, and so one transaction. The state, the history and the outbox change together or not at all.
 * It returns false, and changes nothing, if another worker has evaluated the rule meanwhile.
 */
export async function save(db: Database, rule: Rule, change: Change): Promise<boolean> {
  const fired = change.firing.map((each) => ({
    subject: each.key,
    name: each.name,
    text: sentenceOf(each.name, each),
  }));
  const ended = [
    ...change.resolved.map(({ key }) => ({ subject: key, ended_as: 'resolved' })),
    ...change.dropped.map((key) => ({ subject: key, ended_as: 'dropped' })),
  ];

  const saved = await db.execute(sql`
    with saved as (
      insert into gpuledger_private.alert_rules as old
        (rule, evaluated_at, selection_digest, subjects, sent_at, open_incidents)
      values (
        ${rule.name}, ${change.now}, ${change.selection_digest}, ${json(change.subjects)}, ${change.sent_at},
        ${json(change.open_incidents)}
      )
      on conflict (rule) do update
      set evaluated_at = excluded.evaluated_at, selection_digest = excluded.selection_digest, subjects = excluded.subjects,
        sent_at = excluded.sent_at, open_incidents = excluded.open_incidents
      where old.evaluated_at = ${change.previousAt}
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
      select channel, message from saved, jsonb_to_recordset(${json(change.deliveries)}) as delivery (channel text, message jsonb)
    )
    select from saved`);
  return saved.length > 0;
}
