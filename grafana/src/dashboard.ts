import type { Builder } from '@grafana/grafana-foundation-sdk/cog';
import {
  AnnotationQueryBuilder,
  DashboardBuilder,
  DashboardCursorSync,
  DashboardLinkBuilder,
  DashboardLinkType,
  type Panel,
  type VariableModel,
} from '@grafana/grafana-foundation-sdk/dashboard';
import { DATASOURCE, query, SINCE, UNTIL } from './sql.ts';
import { datasource } from './variables.ts';

interface Outline {
  title: string;
  description: string;
  /** The alerts to mark on its charts, by their `when`. */
  conditions: string[];
  variables: Builder<VariableModel>[];
  panels: (Builder<Panel> & { id(id: number): unknown })[];
}

// Grafana shows an annotation's text as HTML, and this text comes from providers.
const alertsOf = (conditions: string[]) => `
select fired_at as time, coalesce(ended_at, now()) as timeend, rule as tags,
  replace(replace(text, '&', '&amp;'), '<', '&lt;') as text
from gpuledger.alert_history
where condition in (${conditions.map((condition) => `'${condition}'`).join(', ')})
  and fired_at < ${UNTIL} and coalesce(ended_at, now()) > ${SINCE}
order by fired_at desc
limit 200`;

export function dashboard({ title, description, conditions, variables, panels }: Outline): DashboardBuilder {
  const builder = new DashboardBuilder(`gpuledger: ${title}`)
    .uid(`gpuledger-${title.toLowerCase()}`)
    .description(description)
    .tags(['gpuledger'])
    .time({ from: 'now-7d', to: 'now' })
    .refresh('1m')
    .tooltip(DashboardCursorSync.Crosshair)
    .link(new DashboardLinkBuilder('gpuledger').type(DashboardLinkType.Dashboards).tags(['gpuledger']).keepTime(true))
    .variables([datasource(), ...variables])
    .annotation(
      new AnnotationQueryBuilder()
        .name('Alerts')
        .datasource(DATASOURCE)
        .enable(true)
        .iconColor('orange')
        .target(query('table', alertsOf(conditions))),
    );
  for (const [index, panel] of panels.entries()) {
    panel.id(index + 1);
    builder.withPanel(panel);
  }
  return builder;
}
