/** Expands a dashboard's SQL as Grafana's Postgres data source does. */
import { readdirSync, readFileSync } from 'node:fs';

export const DASHBOARDS = readdirSync('grafana/dashboards').map((name) =>
  JSON.parse(readFileSync(`grafana/dashboards/${name}`, 'utf8')),
);

const doubled = (value) => value.replaceAll("'", "''");

function expandVariable(variable, choice) {
  if (!variable.multi) return doubled(choice);
  return choice.includes('$__all') ? variable.allValue : choice.map((value) => `'${doubled(value)}'`).join(',');
}

/** `choose` gives a variable's value, which is by default the one that the dashboard opens on. */
export function expand(sql, dashboard, panel, { from, to, choose = (variable) => variable.current.value }) {
  const since = `'${from.toJSON()}'`;
  const until = `'${to.toJSON()}'`;
  const leastMs = Number.parseInt(panel.interval ?? '0', 10) * 60_000;
  const macros = {
    __interval_ms: Math.max(leastMs, Math.ceil((to - from) / (panel.maxDataPoints ?? 1000))),
    __timezone: 'Europe/Berlin',
  };
  return sql
    .replace(/\$__timeFilter\((\w+)\)/g, `$1 BETWEEN ${since} AND ${until}`)
    .replaceAll('$__timeFrom()', since)
    .replaceAll('$__timeTo()', until)
    .replace(/\$(\w+)/g, (_, name) => {
      const variable = dashboard.templating.list.find((each) => each.name === name);
      if (!variable && !(name in macros)) throw new Error(`${dashboard.title} has no variable ${name}`);
      return variable ? expandVariable(variable, choose(variable)) : macros[name];
    });
}

/** Every query that a dashboard makes: its panels, its annotations and its variables. */
export const queriesOf = (dashboard) => [
  ...dashboard.panels.map((panel) => ({ panel, sql: panel.targets[0].rawSql })),
  ...dashboard.annotations.list.map(({ name, target }) => ({
    panel: { title: name, type: 'annotation' },
    sql: target.rawSql,
  })),
  ...dashboard.templating.list.flatMap(({ type, label, query }) =>
    type === 'query' ? { panel: { title: label, type: 'variable' }, sql: query } : [],
  ),
];
