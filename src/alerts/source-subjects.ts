/** The alerts about a source's feeds, clusters and replicas have its name in them, so they follow what happens to it. */
import { and, eq, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Tracked } from '../model/alert.ts';
import { alertRules, alerts } from '../schema/alerts.ts';

interface Subject {
  key: string;
  name: string;
}

/** Returns the subject under another source, or null if it is not about `source`. */
function movedSubject({ key, name }: Subject, source: string, newSource: string): Subject | null {
  // A key is the rule's `when`, and then a path or a JSON list that begins with the source.
  const [, before, keySource, after] = /^(\S+ (?:\[")?)([^/"]+)([/"].*)$/s.exec(key) ?? [];
  if (keySource !== source || !name.startsWith(`${source}/`)) return null;
  return { key: `${before}${newSource}${after}`, name: newSource + name.slice(source.length) };
}

/** The alerts go on under the new name. They would otherwise end, and fire again. Their texts stay as they were sent. */
export async function renameSourceAlerts(transaction: Database, source: string, newSource: string): Promise<void> {
  await editTracked(transaction, (key, tracked) => {
    const moved = movedSubject({ key, name: tracked.name }, source, newSource);
    return [moved ? [moved.key, { ...tracked, name: moved.name }] : [key, tracked]];
  });
  for (const subject of await subjectsInHistory(transaction, source)) {
    const moved = movedSubject(subject, source, newSource);
    if (moved) await transaction.update(alerts).set({ subject: moved.key, name: moved.name }).where(isAbout(subject));
  }
}

/** The alerts are deleted with the rest of the source's history, and those that are firing end without a message. */
export async function removeSourceAlerts(transaction: Database, source: string): Promise<void> {
  const isOfSource = (subject: Subject) => movedSubject(subject, source, source) !== null;
  await editTracked(transaction, (key, tracked) => (isOfSource({ key, name: tracked.name }) ? [] : [[key, tracked]]));
  for (const subject of (await subjectsInHistory(transaction, source)).filter(isOfSource))
    await transaction.delete(alerts).where(isAbout(subject));
}

async function editTracked(transaction: Database, edit: (key: string, tracked: Tracked) => [string, Tracked][]) {
  for (const { rule, subjects } of await transaction.select().from(alertRules).for('update')) {
    const edited = Object.fromEntries(Object.entries(subjects).flatMap(([key, tracked]) => edit(key, tracked)));
    // The time is also the rule's version, so an evaluation that began before this edit will not be saved.
    await transaction
      .update(alertRules)
      .set({ subjects: edited, evaluated_at: sql`evaluated_at + interval '1 millisecond'` })
      .where(eq(alertRules.rule, rule));
  }
}

const subjectsInHistory = (db: Database, source: string) =>
  db
    .selectDistinct({ rule: alerts.rule, key: alerts.subject, name: alerts.name })
    .from(alerts)
    .where(sql`starts_with(${alerts.name}, ${`${source}/`})`);

const isAbout = ({ rule, key, name }: Subject & { rule: string }) =>
  and(eq(alerts.rule, rule), eq(alerts.subject, key), eq(alerts.name, name));
