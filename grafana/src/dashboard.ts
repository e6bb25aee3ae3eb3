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
import { chosen, DATASOURCE, isChosenSource, query, SINCE, UNTIL } from './sql.ts';
import { datasource } from './variables.ts';

/** The alerts to mark on a dashboard's charts. */
interface Alerts {
  conditions: string[];
  /** This condition ties their labels to the dashboard's variables. */
  where: string;
  asPeriods: boolean;
}

/** These are drawn as points, as stock can last for days and would shade the whole chart. */
export const offerAlerts = (condition: string): Alerts => ({
  conditions: [condition],
  where: `gpuledger.gpu_matches(labels ->> 'gpu', ${chosen('gpus')})`,
  asPeriods: false,
});

export const clusterAlerts = (conditions: string[]): Alerts => ({
  conditions,
  where: `${isChosenSource("labels ->> 'source'")} and (
    cardinality(${chosen('clusters')}) = 0
    or (labels ->> 'source', labels ->> 'cluster_id') in (select * from gpuledger.clusters_named(${chosen('clusters')}, ${SINCE}, ${UNTIL}))
  )`,
  asPeriods: true,
});

/** The key is in the dashboard's address, so it stays when the title changes. */
const DASHBOARDS = {
  prices: { title: 'Prices', subject: 'offers' },
  index: { title: 'Index', subject: 'models' },
  stock: { title: 'Stock', subject: 'offers' },
  clusters: { title: 'Clusters', subject: 'clusters' },
  spend: { title: 'Spend', subject: 'money' },
  collector: { title: 'Feeds', subject: 'feeds' },
};

type Name = keyof typeof DASHBOARDS;

const uidOf = (name: string) => `gpuledger-${name}`;

/**
 * Filters go along only to a dashboard on the same subject. On any other, the GPUs, regions or sources that were chosen
 * for prices would hide clusters that are down and feeds that are stale.
 */
function linksFrom(own: Name): DashboardLinkBuilder[] {
  const others = Object.entries(DASHBOARDS).filter(([name]) => name !== own);
  return others.map(([name, { title, subject }]) => {
    const keepsFilters = subject === DASHBOARDS[own].subject;
    const query = keepsFilters ? '' : `?\${datasource:queryparam}`;
    return new DashboardLinkBuilder(title)
      .type(DashboardLinkType.Link)
      .icon('dashboard')
      .url(`/d/${uidOf(name)}${query}`)
      .keepTime(true)
      .includeVars(keepsFilters);
  });
}

interface Outline {
  name: Name;
  description: string;
  alerts: Alerts;
  /** How far back it reaches when it opens. */
  range?: string;
  /** How often it asks again. */
  refresh?: string;
  variables: Builder<VariableModel>[];
  panels: (Builder<Panel> & { id(id: number): unknown })[];
}

// Grafana shows an annotation's text as HTML, and this text comes from providers.
const alertsOf = ({ conditions, where, asPeriods }: Alerts) => `
select fired_at as time, ${asPeriods ? 'coalesce(ended_at, now())' : 'fired_at'} as timeend, rule as tags,
  replace(replace(text, '&', '&amp;'), '<', '&lt;') as text
from gpuledger.alert_history
where condition in (${conditions.map((condition) => `'${condition}'`).join(', ')})
  and fired_at < ${UNTIL} and (ended_at > ${SINCE} or ended_at is null and now() > ${SINCE})
  and ${where}
order by fired_at desc
limit 200`;

export function dashboard(outline: Outline): DashboardBuilder {
  const { name, description, alerts, range = '7d', refresh = '1m', variables, panels } = outline;
  const builder = new DashboardBuilder(`gpuledger: ${DASHBOARDS[name].title}`)
    .uid(uidOf(name))
    .description(description)
    .tags(['gpuledger'])
    .time({ from: `now-${range}`, to: 'now' })
    .refresh(refresh)
    .tooltip(DashboardCursorSync.Crosshair)
    .links(linksFrom(name))
    .variables([datasource(), ...variables])
    .annotation(
      new AnnotationQueryBuilder()
        .name('Alerts')
        .datasource(DATASOURCE)
        .enable(true)
        .iconColor('orange')
        .target(query('table', alertsOf(alerts))),
    );
  for (const [index, panel] of panels.entries()) {
    panel.id(index + 1);
    builder.withPanel(panel);
  }
  return builder;
}
