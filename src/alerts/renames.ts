/** Alerts follow a GPU or a source that gets a new name. They would otherwise resolve, and fire again under that name. */
import { and, eq, isNull, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Relabelling } from '../ledger/names.ts';
import { type AlertState, alertKey, type Labels, subjectName } from '../model/alert.ts';
import { alertRules, alerts, silences } from '../schema/alerts.ts';

export async function relabelAlerts(transaction: Database, relabellings: Relabelling[]): Promise<void> {
  if (relabellings.length === 0) return;
  for (const { rule, subjects: before } of await lockRules(transaction)) {
    const subjects: Record<string, AlertState> = {};
    for (const [key, alert] of Object.entries(before)) {
      const successors = labelsAfter(alert.labels, relabellings).map((labels) => withLabels(alert, labels));
      const heir = successors.find((successor) => keyOf(successor) === key) ?? successors[0] ?? alert;
      const heirKey = keyOf(heir);
      // Where two GPU labels have become one, a single alert goes on.
      const isTaken = subjects[heirKey]?.isFiring || (heirKey !== key && before[heirKey]?.isFiring);
      if (isTaken || heirKey !== key) {
        await transaction
          .update(alerts)
          .set(isTaken ? { ended_at: sql`now()`, ended_as: 'dropped' } : historyColumns(heir))
          .where(and(eq(alerts.rule, rule), eq(alerts.subject, key), isNull(alerts.ended_at)));
      }
      for (const successor of successors)
        if (!subjects[keyOf(successor)]?.isFiring) subjects[keyOf(successor)] = successor;
    }
    // A new label may be outside the rule's filters. With no digest, the next evaluation drops it and sends nothing.
    const hasNewSubject = Object.keys(subjects).some((key) => !(key in before));
    await saveRule(transaction, rule, Object.values(subjects), hasNewSubject ? '' : undefined);
  }
}

/** Where one GPU label has become several, the alert is about those that are in stock. */
function labelsAfter(labels: Labels, relabellings: Relabelling[]): Labels[] {
  const own = relabellings.filter(({ before, market }) => before === labels.gpu && market === labels.market);
  const followed = own.filter(({ is_in_stock }, index) => is_in_stock || index === 0);
  return followed.length > 0 ? followed.map(({ after, market }) => ({ gpu: after, market })) : [labels];
}

/** The alerts' texts stay as they were sent. */
export async function renameSourceAlerts(transaction: Database, source: string, newSource: string): Promise<void> {
  const moved = <Alert extends Subject>(alert: Alert) =>
    alert.labels.source === source ? withLabels(alert, { ...alert.labels, source: newSource }) : alert;
  for (const { rule, subjects } of await lockRules(transaction))
    await saveRule(transaction, rule, Object.values(subjects).map(moved));

  const inHistory = await transaction
    .selectDistinct({ rule: alerts.rule, when: alerts.condition, labels: alerts.labels, name: alerts.name })
    .from(alerts)
    .where(isOfSource(source));
  for (const alert of inHistory) {
    const isThis = and(eq(alerts.rule, alert.rule), eq(alerts.subject, keyOf(alert)), eq(alerts.name, alert.name));
    await transaction
      .update(alerts)
      .set(historyColumns(moved(alert)))
      .where(and(isThis, eq(alerts.labels, alert.labels)));
  }
  await transaction
    .update(silences)
    .set({ labels: sql`labels || jsonb_build_object('source', ${newSource}::text)` })
    .where(sql`labels ->> 'source' = ${source}`);
}

/** The other source has alerts of its own for whatever goes on. So those that are firing here end, without a message. */
export async function joinSourceAlerts(transaction: Database, source: string, newSource: string): Promise<void> {
  await forgetSubjects(transaction, source);
  await transaction
    .update(alerts)
    .set({ ended_at: sql`now()`, ended_as: 'dropped' })
    .where(and(isOfSource(source), isNull(alerts.ended_at)));
  await renameSourceAlerts(transaction, source, newSource);
}

/** The alerts are deleted with the rest of the source's history, and those that are firing end without a message. */
export async function removeSourceAlerts(transaction: Database, source: string): Promise<void> {
  await forgetSubjects(transaction, source);
  await transaction.delete(alerts).where(isOfSource(source));
}

async function forgetSubjects(transaction: Database, source: string): Promise<void> {
  for (const { rule, subjects } of await lockRules(transaction)) {
    const kept = Object.values(subjects).filter(({ labels }) => labels.source !== source);
    await saveRule(transaction, rule, kept);
  }
}

type Subject = Pick<AlertState, 'when' | 'labels' | 'name'>;

const keyOf = ({ when, labels }: Subject) => alertKey(when, labels);
const historyColumns = (alert: Subject) => ({ subject: keyOf(alert), labels: alert.labels, name: alert.name });
const isOfSource = (source: string) => sql`${alerts.labels} ->> 'source' = ${source}`;
const lockRules = (transaction: Database) => transaction.select().from(alertRules).for('update');

function withLabels<Alert extends Subject>(alert: Alert, labels: Labels): Alert {
  const showsClusterId = alert.name !== subjectName(alert.labels);
  return { ...alert, labels, name: subjectName(labels, showsClusterId) };
}

async function saveRule(transaction: Database, rule: string, states: AlertState[], selection_digest?: string) {
  const subjects = Object.fromEntries(states.map((alert) => [keyOf(alert), alert]));
  // The time is also the rule's version, so an evaluation that began before this change will not be saved.
  await transaction
    .update(alertRules)
    .set({ subjects, selection_digest, evaluated_at: sql`evaluated_at + interval '1 millisecond'` })
    .where(eq(alertRules.rule, rule));
}
