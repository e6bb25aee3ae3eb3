import { SECOND_MS } from '../../model/duration.ts';
import { clockTime, counted, decimal, duration, hours, percent } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { type Question, replicaSpans } from '../../queries/charts.ts';
import { clustersNow, outages, type ReliabilityRow, reliability } from '../../queries/clusters.ts';
import type { Band, BandChart } from '../chart.ts';
import { type Html, html } from '../html.ts';
import { badge, card, chart, empty, folded, legend, overTime, type TableColumn, table } from '../parts.ts';

const MAX_CLUSTERS = 12;
const MAX_REPLICAS = 30;
const MAX_NODES = 5;
const MAX_OUTAGES = 100;

const FIGURES: TableColumn<ReliabilityRow>[] = [
  ['Uptime', (row) => percent(row.uptime_ratio, 2), 'number'],
  ['Outages', (row) => row.outages, 'number'],
  ['Down', (row) => hours(row.down_hours), 'number'],
  ['MTBF', (row) => hours(row.mtbf_hours), 'number'],
  ['MTTR', (row) => hours(row.mttr_hours), 'number'],
  ['Lost GPU-hours', (row) => decimal(row.lost_gpu_hours, 1), 'number'],
];

export async function clustersSection(question: Question): Promise<Html> {
  const { db, window, filters } = question;
  const clusters = await reliability(db, window, 'cluster', filters);
  if (clusters.length === 0) return empty('No cluster that matches was observed in this window.');

  const present = window.endsNow ? await clustersNow(db, filters) : [];
  const nodes = (await reliability(db, window, 'node', filters)).filter((node) => node.outages > 0 && node.id);
  const replicas = await reliability(db, window, 'replica', filters);
  const latest = (await outages(db, window, filters)).toReversed();

  const tiles = clusters.slice(0, MAX_CLUSTERS).map((row) => {
    const state = present.find((each) => each.source === row.source && each.cluster_id === row.id)?.cluster_state;
    return html`<article class="card">
      <header class="lead"><h3>${row.name} ${state && badge(state, state)}</h3><b>${percent(row.uptime_ratio, 2) ?? '–'}</b></header>
      <p class="note lead"><span>${row.source}, ${counted(row.replicas, 'replica')}</span><span>uptime</span></p>
      <dl>
        <div><dt>Outages</dt><dd>${row.outages}</dd></div>
        <div><dt>MTBF</dt><dd>${hours(row.mtbf_hours) ?? '–'}</dd></div>
        <div><dt>MTTR</dt><dd>${hours(row.mttr_hours) ?? '–'}</dd></div>
        <div><dt>Lost GPU-h</dt><dd>${decimal(row.lost_gpu_hours, 1) ?? '–'}</dd></div>
      </dl>
    </article>`;
  });

  return html`
    <div class="tiles">${tiles}</div>
    ${clusters.length > MAX_CLUSTERS && folded(`All ${clusters.length} clusters`, table(clusters, [['Cluster', (row) => row.name], ...FIGURES]))}
    ${card(
      replicas.length > MAX_REPLICAS ? `The ${MAX_REPLICAS} least reliable of ${replicas.length} replicas` : 'Replicas',
      legend(
        ['up', 'up'],
        ['down', 'down'],
        ['starting', 'starting'],
        ['maintenance', 'maintenance'],
        ['stopped', 'stopped'],
        ['unknown', 'not observed'],
      ),
      chart(await timeline(question, replicas.slice(0, MAX_REPLICAS)), 'The state of each replica over time'),
    )}
    ${nodes.length > 0 && card('Worst nodes', null, table(nodes.slice(0, MAX_NODES), [['Node', (row) => row.name], ...FIGURES]))}
    ${
      latest.length > 0 &&
      folded(
        latest.length > MAX_OUTAGES
          ? `The latest ${MAX_OUTAGES} of ${latest.length} outages`
          : counted(latest.length, 'outage'),
        table(latest.slice(0, MAX_OUTAGES), [
          ['Started', (row) => clockTime(row.started_at, window.timeZone)],
          ['Cluster', (row) => row.cluster],
          ['Replica', (row) => row.replica_id],
          ['Node', (row) => row.node_hostname ?? row.node_id],
          ['Down', (row) => duration(row.down_seconds * SECOND_MS), 'number'],
          ['Lost GPU-hours', (row) => decimal(row.lost_gpu_hours, 1), 'number'],
          ['Outcome', (row) => row.ended_as ?? badge('down', 'still open')],
          ['Why', (row) => row.status_reason ?? row.status, 'prose'],
        ]),
      )
    }`;
}

async function timeline(question: Question, replicas: ReliabilityRow[]): Promise<BandChart> {
  const spans = await replicaSpans(
    question,
    replicas.map(({ id }) => id ?? ''),
  );
  const byReplica = groupBy(spans, (span) => JSON.stringify([span.source, span.cluster_id, span.replica_id]));
  const rows = replicas.map(({ source, cluster, cluster_id, id }) => ({
    name: cluster && id?.startsWith(cluster) ? id : `${cluster}/${id}`,
    bands: (byReplica.get(JSON.stringify([source, cluster_id, id])) ?? []).flatMap(
      ({ since, until, state, why }): Band[] =>
        state === 'unknown' ? [] : [[+since, +until, state, state === 'down' && why ? `down: ${why}` : state]],
    ),
  }));
  return { kind: 'bands', ...overTime(question.window), rows };
}
