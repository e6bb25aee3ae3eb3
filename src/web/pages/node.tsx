import { SECOND_MS } from '../../model/duration.ts';
import { counted, fractionalCount } from '../../model/format.ts';
import { type FiringAlert, firingAlerts } from '../../queries/alerts.ts';
import type { PageScope } from '../address.ts';
import { Lines } from '../charts/lines.tsx';
import { repeatsState } from '../data/incidents.ts';
import { findNode, loadNode, type NodeDetails } from '../data/node.ts';
import { AlertActions, Problems, RuleIncidents, Since } from '../parts/attention.tsx';
import { Badge, Card, Empty, Figures, Legend, Section } from '../parts/boxes.tsx';
import { Failures, figuresOf, GpuErrors, ReplicaTimeline, StateBadge, uptimeOf } from '../parts/clusters.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { ClusterLink, Jumps } from '../parts/links.tsx';
import { valuesOf } from '../parts/prices.tsx';
import { QuestionTable } from '../parts/question-table.tsx';
import { SpendCards } from '../parts/spend.tsx';
import { notFound, type Page } from './page.ts';

/** The replicas come with the least healthy first. */
const stateOf = ({ replicas_now: [worst], is_stale }: NodeDetails) => worst?.state ?? (is_stale ? 'unknown' : null);

type ReplicaNow = NodeDetails['replicas_now'][number];
type NodeWithAlerts = NodeDetails & { firing: FiringAlert[] };

const isOfReplica = ({ labels }: FiringAlert, row: ReplicaNow) =>
  labels.source === row.source && labels.cluster_id === row.cluster_id && labels.replica_id === row.replica_id;

/** An alert is of a node if its replica is there now, or was there when it was last seen. */
function isOfNode(alert: FiringAlert, { node, replicas_now }: NodeDetails): boolean {
  if (replicas_now.some((row) => isOfReplica(alert, row))) return true;
  const { source, node_hostname, node_id, replica_id } = alert.labels;
  return source === node.source && (node_hostname ?? node_id ?? replica_id) === node.name;
}

function Now({ replicas_now, is_stale, firing }: NodeWithAlerts) {
  const isToldBy = (row: ReplicaNow, alert: FiringAlert) => repeatsState(alert) && isOfReplica(alert, row);
  return (
    <>
      {replicas_now.length === 0 && (
        <p class="notice tone-plain">
          {is_stale ? 'Its state is unknown now.' : 'No replica is known to be on it now.'}
        </p>
      )}
      {replicas_now.map((row) => {
        const why = row.state === 'up' ? null : (row.replica_status_reason ?? row.status);
        return (
          <div class={`notice tone-${row.state}`}>
            <p>
              <Badge tone={row.state ?? 'plain'}>{row.state}</Badge> <b>{row.replica_id}</b> of <ClusterLink of={row} />{' '}
              <Since time={row.state_since} />
              {why && `: ${why}`}
            </p>
            <AlertActions alerts={firing.filter((alert) => isToldBy(row, alert))} />
          </div>
        );
      })}
      <RuleIncidents alerts={firing.filter((alert) => !replicas_now.some((row) => isToldBy(row, alert)))} />
    </>
  );
}

function Use({ node, use_history, step_seconds }: NodeDetails) {
  const lines = [
    { name: 'busy', tone: 'on_demand', values: valuesOf(use_history, (row) => row.gpus_busy) },
    { name: 'allocated', tone: 'spot', values: valuesOf(use_history, (row) => row.gpus_allocated) },
  ].filter(({ values }) => values.size > 0);
  const most = Math.max(node.gpu_count ?? 1, ...lines.flatMap(({ values }) => [...values.values()]));
  return (
    <Section id="use" title="Use">
      {lines.length === 0 ? (
        <Empty>Its use is not known in this window.</Empty>
      ) : (
        <Card
          title="GPUs in use while it was up"
          note={
            <Legend
              entries={[
                ...lines.map(({ tone, name }): [string, string] => [tone, name]),
                ['unknown', 'not up, or not known'],
              ]}
            />
          }
        >
          <Lines
            label="Its GPUs in use over time"
            measure="Mean number of GPUs"
            stepMs={step_seconds * SECOND_MS}
            lines={lines}
            whyNone={() => null}
            format={fractionalCount}
            range={[0, 1.05 * most]}
          />
        </Card>
      )}
    </Section>
  );
}

function NodePage(details: NodeWithAlerts) {
  const { node, replicas, spend } = details;
  const facts = [
    node.source,
    node.gpu_count !== null && node.gpu ? `${node.gpu_count} × ${node.gpu}` : node.gpu,
    node.provider,
    node.region,
    node.node_id !== node.name && node.node_id,
  ];
  return (
    <>
      <Problems />
      <h1>
        {node.name} <StateBadge state={stateOf(details)} />
      </h1>
      <p class="note">A node of {facts.filter(Boolean).join(', ')}</p>
      <Now {...details} />
      <Toolbar />
      {replicas.total === 0 ? (
        <Empty>It was not observed in this window.</Empty>
      ) : (
        <>
          <Jumps to={{ replicas: 'States', outages: 'Outages', use: 'Use', cost: spend && 'Cost' }} />
          <Section id="replicas" title="States">
            <Card>
              <Figures of={{ Uptime: uptimeOf(details), ...figuresOf(details) }} />
            </Card>
            <ReplicaTimeline history={details} />
            <Card title={`It has carried ${counted(replicas.total, 'replica')}`}>
              <QuestionTable
                of={replicas}
                which="least reliable"
                show={['name', 'cluster', 'uptime', 'outages', 'preemptions', 'down', 'maintenance', 'unknown', 'lost']}
                cells={{ cluster: (row) => <ClusterLink of={row} /> }}
              />
            </Card>
          </Section>
          <Section id="outages" title="Outages">
            <Failures history={details} />
            <GpuErrors history={details} />
          </Section>
          <Use {...details} />
          {spend && (
            <Section id="cost" title="Cost">
              <SpendCards {...spend} />
            </Section>
          )}
        </>
      )}
    </>
  );
}

const nodeIn = async (scope: PageScope, { source = '', name = '' }: Record<string, string>) =>
  loadNode((await findNode(scope, source, name)) ?? notFound(`The source "${source}" has had no node "${name}".`));

export const nodePage: Page<NodeWithAlerts> = {
  path: 'nodes/:source/:name{.+}',
  uses: { kind: 'clusters', filters: [], hasWindow: true, hasMoney: true },
  async load(scope, _frame, names) {
    const [alerts, details] = await Promise.all([firingAlerts(scope.db), nodeIn(scope, names)]);
    return { ...details, firing: alerts.filter((alert) => isOfNode(alert, details)) };
  },
  async json(scope, _frame, names) {
    const choices = { ...scope.choices, all: ['outages', 'errors'] };
    const { timelines: _drawn, ...details } = await nodeIn({ ...scope, choices }, names);
    return details;
  },
  title(details) {
    const state = stateOf(details);
    return state && state !== 'up' ? `${details.node.name} is ${state}` : details.node.name;
  },
  draw: (details) => <NodePage {...details} />,
};
