/** The rules are in the settings and not in the ledger. So this one question puts its rows together itself. */
import { ruleWarnings, warningText } from '../../alerts/warnings.ts';
import { formatDuration, SECOND_MS } from '../../model/duration.ts';
import { ago } from '../../model/format.ts';
import { firingAlerts, storedWarnings } from '../../queries/alerts.ts';
import { storedWarningText } from '../../queries/problems.ts';
import { describeFilters } from '../../settings/filters.ts';
import type { Asked, Question } from '../question.ts';
import { silences } from './silences.ts';

async function ruleRows(asked: Asked) {
  const firing = await firingAlerts(asked.db);
  const active = await silences.load(asked);
  const { rules } = await asked.settings.alerting();
  return rules.map((rule) => ({
    rule: rule.name,
    when: rule.when,
    condition: rule.description,
    filters: describeFilters(rule.filters),
    for_seconds: rule.forMs / SECOND_MS,
    resolve_after_seconds: rule.resolveAfterMs / SECOND_MS,
    notify: rule.notify,
    firing: firing.filter((alert) => alert.rule === rule.name),
    gather_seconds: rule.gatherMs / SECOND_MS,
    repeat_seconds: Number.isFinite(rule.repeatMs) ? rule.repeatMs / SECOND_MS : null,
    silences: active.rows.filter((silence) => silence.rules?.includes(rule.name) ?? true),
  }));
}

export const alerts: Question<Awaited<ReturnType<typeof ruleRows>>[number]> = {
  name: 'alerts',
  description: 'the alert rules, what is firing, and what is silenced',
  flags: {},
  optionsOf: () => ({}),
  async load(asked) {
    const rows = await ruleRows(asked);
    return { rows, total: rows.length };
  },
  async *stream(asked) {
    yield* await ruleRows(asked);
  },
  columns: () => ({
    rule: { header: 'Rule', cell: (row) => row.rule },
    state: {
      header: 'State',
      cell: (row) => (row.firing.length ? `${row.firing.length} firing` : 'quiet'),
      style: (row) => (row.firing.length ? 'red' : 'green'),
    },
    when: { header: 'When', cell: (row) => row.condition },
    for: { header: 'For', cell: (row) => formatDuration(row.for_seconds * SECOND_MS), isNumber: true },
    notify: { header: 'Notify', cell: (row) => row.notify.join(', ') || 'log only' },
    only: { header: 'Only', cell: (row) => row.filters, spare: 1 },
  }),
  async print(rows, columns, asked, printer) {
    printer.table(rows, Object.values(columns));
    const firing = rows.flatMap((row) => row.firing);
    if (firing.length > 0) printer.line();
    for (const { rule, since, text, is_silenced, is_resolving, held_because } of firing) {
      const marks = [rule, ago(since), is_resolving && 'resolving', is_silenced && 'silenced'];
      printer.line(`${marks.filter(Boolean).join(', ')}: ${text}`);
      if (held_because) printer.line(`  The alert is held. ${held_because}`);
    }
    const active = await silences.load(asked);
    if (active.total === 0) return;
    printer.line();
    printer.table(active.rows, Object.values(silences.columns(asked)));
  },
  async remarks(_rows, { db, settings }) {
    const { rules, sources } = await settings.alerting();
    const remarks = [];
    for (const rule of rules)
      for (const warning of (await ruleWarnings(db, rule, sources)) ?? []) remarks.push(warningText(rule, warning));
    return [...remarks, ...(await storedWarnings(db)).map(storedWarningText)];
  },
  whyEmpty: () => 'There are no alert rules. Add some under "alerts" in gpuledger.yaml.',
};
