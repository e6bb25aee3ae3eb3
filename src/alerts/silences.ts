/** A silence keeps alerts from the channels for a while. Silences are in the ledger, so every worker follows them. */
import { and, eq, gt, sql } from 'drizzle-orm';
import * as z from 'zod';
import { fromNow } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import { shared } from '../database/shared.ts';
import { identityOf, type Labels, type Report } from '../model/alert.ts';
import { DAY_MS } from '../model/duration.ts';
import { type Fields, printable } from '../model/values.ts';
import { labelledFilters, select } from '../queries/select.ts';
import { alertRules, silences } from '../schema/alerts.ts';
import { duration, section, word } from '../settings/fields.ts';
import { FILTERS, type Filters } from '../settings/filters.ts';

const label = z
  .string()
  .refine((text) => text.isWellFormed() && !text.includes('\0'), 'must be text.')
  .optional();

/** The command and the pages check what they are given with these schemas. */
export const silenceFields = {
  for: duration(1, 365 * DAY_MS),
  reason: word.transform(printable).optional(),
  labels: section({
    source: label,
    feed: label,
    cluster_id: label,
    cluster: label,
    replica_id: label,
    node_id: label,
    node_hostname: label,
    gpu: label,
    market: label,
  }),
};

export interface Silence {
  /** With null, it covers every rule. */
  rules: string[] | null;
  filters: Filters;
  labels?: Labels;
  reason: string | null;
}

const FILTERED_COLUMNS = [...new Set(FILTERS.flatMap(({ columns }) => columns))];

/** Returns only what the filters read of a report's items, and each such item once. */
export function filteredFields({ items }: Report): Fields[] | undefined {
  if (!items) return undefined;
  const texts = items.map((item) => JSON.stringify(item, FILTERED_COLUMNS));
  return [...new Set(texts)].sort().map((text) => JSON.parse(text));
}

/** A report that is being gathered may be about another offer than the subject's latest, so its items count too. */
const matchedText = (labels: Labels, report: Report) => JSON.stringify([identityOf(labels), filteredFields(report)]);

const hasSilence = shared<string, boolean>(async (db) => {
  const active = await select(db, 'silences', {}, sql`where is_active`);
  return (rule) => active.some(({ rules }) => rules?.includes(rule) ?? true);
});

/** Returns the function that tells whether a silence covers one of `reports`. Postgres applies the filters. */
export async function matchSilences(db: Database, rule: string, reports: (Report & { labels: Labels })[]) {
  if (reports.length === 0 || !(await hasSilence(db, rule))) return () => false;

  const alerts = reports.map((report, index) => ({
    rule,
    key: index,
    labels: report.labels,
    items: filteredFields(report),
  }));
  const covered = await db.execute<{ key: string }>(
    sql`select key from gpuledger_private.covering_silences(${JSON.stringify(alerts)}::jsonb)`,
  );
  const texts = reports.map((report) => matchedText(report.labels, report));
  const silenced = new Set(covered.map(({ key }) => texts[Number(key)]));
  return (labels: Labels, report: Report) => silenced.has(matchedText(labels, report));
}

/** Returns the new silence's id. */
export async function startSilence(db: Database, silence: Silence, durationMs: number): Promise<number | undefined> {
  const [started] = await db
    .insert(silences)
    .values({ ...silence, filters: labelledFilters(silence.filters), ends_at: fromNow(durationMs) })
    .returning({ id: silences.id });
  return started?.id;
}

/** Returns false if no such silence is active. */
export async function endSilence(db: Database, id: number): Promise<boolean> {
  const ended = await db
    .update(silences)
    .set({ ends_at: sql`now()` })
    .where(and(eq(silences.id, id), gt(silences.ends_at, sql`now()`)))
    .returning({ id: silences.id });
  return ended.length > 0;
}

/** Returns the rules that the workers check, so that a silence can be set from a machine without their settings. */
export async function checkedRules(db: Database): Promise<string[]> {
  return (await db.select({ rule: alertRules.rule }).from(alertRules).orderBy(alertRules.rule)).map(({ rule }) => rule);
}
