/** The clusters at a glance, and the history of their replicas. */
import type { Child } from 'hono/jsx';
import { counted, decimal, hours } from '../../model/format.ts';
import { CUT_NOTE, isCut, nodeKeyOf, poolGpusText, uptimeCell } from '../../queries/clusters.ts';
import type { Row } from '../../queries/select.ts';
import { AGE_NOTE } from '../../questions/declared/gpu-errors.ts';
import { TooNew, useIsTooNew } from '../charts/chart.tsx';
import { NodeMap } from '../charts/node-map.tsx';
import { type Strip, Strips } from '../charts/strips.tsx';
import { type Cluster, needsAttention, replicasUpText } from '../data/fleet.ts';
import { type FleetHistory, stateText, TIMELINES_AT_FIRST } from '../data/history.ts';
import { idOf, useClusterName, useWindow } from '../view.ts';
import { Badge, Card, Empty, Figures, Legend } from './boxes.tsx';
import { Limited } from './limited.tsx';
import { ClusterLink, NodeLink } from './links.tsx';
import { QuestionTable } from './question-table.tsx';

export const StateBadge = ({ state }: { state: string | null }) => (
  <Badge tone={state ?? 'plain'}>{state ?? 'not listed'}</Badge>
);

type Measured = { reliability: Row<'reliability'> | null };

export const figuresOf = ({ reliability }: Measured) => ({
  Outages: decimal(reliability?.outages ?? null, 0),
  ...(reliability?.preemptions ? { Preemptions: reliability.preemptions } : {}),
  MTBF: hours(reliability?.mtbf_hours ?? null),
  MTTR: hours(reliability?.mttr_hours ?? null),
  'Lost GPU-h': decimal(reliability?.lost_gpu_hours ?? null, 1),
});

export const uptimeOf = ({ reliability }: Measured): string => (reliability && uptimeCell(reliability)) ?? 'unknown';

export function describeCluster(cluster: Cluster): string {
  const gpus = cluster.gpu ?? poolGpusText(cluster.replicas.map(({ gpu }) => gpu));
  return [cluster.source, gpus, replicasUpText(cluster)].filter(Boolean).join(', ');
}

const ClusterCard = ({ cluster, withMap }: { cluster: Cluster; withMap: boolean }) => (
  <article id={idOf('cluster', cluster.source, cluster.cluster_id)} class="card">
    <header class="lead">
      <h3>
        <ClusterLink of={cluster} /> <StateBadge state={cluster.state} />
      </h3>
      <b>{uptimeOf(cluster)}</b>
    </header>
    <p class="note lead">
      <span>{describeCluster(cluster)}</span>
      <span>{cluster.reliability?.reports_faults === false ? 'uptime, at most' : 'uptime'}</span>
    </p>
    {withMap ? <NodeMap cluster={cluster} /> : <Figures of={figuresOf(cluster)} />}
  </article>
);

export const ClusterCards = ({ clusters, withMaps = false }: { clusters: Cluster[]; withMaps?: boolean }) => (
  <>
    {clusters.length === 0 && <Empty>No cluster that matches is there now, or was observed in this window.</Empty>}
    <Limited
      name="clusters"
      rows={clusters}
      limit={12}
      which="least healthy"
      isOpen={withMaps ? undefined : needsAttention}
    >
      {(shown) => (
        <div class={withMaps ? 'maps' : 'tiles wide'}>
          {shown.map((cluster) => (
            <ClusterCard cluster={cluster} withMap={withMaps} />
          ))}
        </div>
      )}
    </Limited>
  </>
);

const STATES = ['up', 'down', 'starting', 'maintenance', 'stopped'];

type Past = FleetHistory['timelines']['rows'][number];

/** `whole` is the strip of the one cluster that the replicas are in, if they are. Each replica then leads to its node. */
export function ReplicaTimeline({ history, whole }: { history: Pick<FleetHistory, 'timelines'>; whole?: Strip }) {
  const clusterName = useClusterName();
  function stripOf(row: Past): Strip {
    const { source, id, bands } = row;
    const cluster = `${clusterName(row)}`;
    const name = whole || id?.startsWith(cluster) ? `${id}` : `${cluster}/${id}`;
    return {
      name,
      label: whole && (
        <NodeLink source={source} node={id}>
          {name}
        </NodeLink>
      ),
      bands,
    };
  }
  if (useIsTooNew()) {
    return (
      <Card id="timelines" title="Replicas over time">
        <TooNew />
      </Card>
    );
  }
  const states = [...STATES, ...(whole ? ['degraded'] : [])].map((state): [string, string] => [state, state]);
  return (
    <Card
      id="timelines"
      title="Replicas over time"
      note={<Legend entries={[...states, ['unknown', 'not observed']]} />}
    >
      <Limited
        name="timelines"
        {...history.timelines}
        limit={TIMELINES_AT_FIRST}
        which="least reliable"
        isOpen={(row) => row.has_open_outage}
        isLarge
      >
        {(shown) => (
          <Strips
            label="The state of each replica"
            measure="State"
            strips={[...(whole ? [whole] : []), ...shown.map(stripOf)]}
            describeSeveral={(state, times) => `${stateText(state)} ${times} times`}
          />
        )}
      </Limited>
    </Card>
  );
}

/** Makes a cell lead to the page of its row's node. */
export const linkedToNode = (row: { source: string } & Parameters<typeof nodeKeyOf>[0], content: Child) =>
  content && (
    <NodeLink source={row.source} node={nodeKeyOf(row)}>
      {content}
    </NodeLink>
  );

/** The list has the preemptions too, which the figures of reliability count apart. */
function outagesTitle({ outages, timelines: { counts } }: Pick<FleetHistory, 'outages' | 'timelines'>): string {
  if (counts.preemptions === 0) return counted(outages.total, 'outage');
  const preemptions = counted(counts.preemptions, 'preemption');
  return counts.outages === 0 ? preemptions : `${counted(counts.outages, 'outage')} and ${preemptions}`;
}

interface HistoryProps {
  history: Omit<FleetHistory, 'bad_nodes'> & Partial<FleetHistory>;
  withClusters?: boolean;
}

/** The outages of the window, their causes, and the nodes that did worst. */
export function Failures({ history, withClusters = false }: HistoryProps) {
  const window = useWindow();
  if (history.outages.total === 0) {
    const finding = history.timelines.total > 0 ? 'seen down' : 'observed';
    return <Empty>No replica was {finding} in this window.</Empty>;
  }
  return (
    <>
      <Card id="outage-list" title={outagesTitle(history)}>
        <QuestionTable
          of={history.outages}
          which="open or latest"
          isOpen={(row) => row.ended_at === null}
          show={['replica', 'cluster', 'node', 'started', 'down', 'lost', 'outcome', 'why']}
          cells={{ replica: linkedToNode, cluster: (row) => withClusters && <ClusterLink of={row} /> }}
          notes={(shown) => [shown.some((row) => isCut(row, window)) && CUT_NOTE]}
        />
      </Card>
      <div class="pair">
        <Card title="Causes">
          <QuestionTable
            of={history.causes}
            limit={8}
            which="most frequent"
            show={['cause', 'outages', 'down', 'lost']}
          />
        </Card>
        {history.bad_nodes && history.bad_nodes.total > 0 && (
          <Card title="Bad nodes">
            <QuestionTable
              of={history.bad_nodes}
              limit={8}
              which="worst"
              show={['name', 'uptime', 'outages', 'lost']}
              cells={{
                name: (row, name) => (
                  <NodeLink source={row.source} node={row.id}>
                    {name}
                  </NodeLink>
                ),
              }}
            />
          </Card>
        )}
      </div>
    </>
  );
}

/** Most sources cannot report such errors, so nothing is said where there are none. */
export function GpuErrors({ history, withClusters = false }: HistoryProps) {
  if (history.gpu_errors.total === 0) return null;
  return (
    <Card
      id="gpu-errors"
      title={counted(history.gpu_errors.total, 'GPU error')}
      note="These are events, and are not counted as down time."
    >
      <QuestionTable
        of={history.gpu_errors}
        which="latest"
        cells={{ replica: linkedToNode, cluster: (row) => withClusters && <ClusterLink of={row} /> }}
        notes={(shown) => [shown.some((row) => !row.is_age_known) && AGE_NOTE]}
      />
    </Card>
  );
}
