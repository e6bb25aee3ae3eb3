/** The clusters at a glance, and the history of their replicas. */
import type { Child } from 'hono/jsx';
import { counted, decimal, hours } from '../../model/format.ts';
import { CUT_NOTE, uptimeCell } from '../../queries/clusters.ts';
import { causes } from '../../questions/declared/causes.ts';
import { AGE_NOTE, gpuErrors } from '../../questions/declared/gpu-errors.ts';
import { outages } from '../../questions/declared/outages.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import { type Strip, Strips } from '../charts/strips.tsx';
import { type Cluster, replicasUpText } from '../data/fleet.ts';
import {
  ERRORS_FLAGS,
  type FleetHistory,
  NODES_FLAGS,
  OUTAGES_FLAGS,
  stateText,
  TIMELINES_AT_FIRST,
} from '../data/history.ts';
import { Badge, Card, Empty, Figures, Legend, Section } from './boxes.tsx';
import { Limited } from './limited.tsx';
import { ClusterLink } from './links.tsx';
import { QuestionTable } from './question-table.tsx';

export const StateBadge = ({ state }: { state: string | null }) => (
  <Badge tone={state ?? 'plain'}>{state ?? 'not listed now'}</Badge>
);

export const figuresOf = ({ reliability }: Cluster) => ({
  Outages: reliability?.outages,
  ...(reliability?.preemptions ? { Preemptions: reliability.preemptions } : {}),
  MTBF: hours(reliability?.mtbf_hours ?? null),
  MTTR: hours(reliability?.mttr_hours ?? null),
  'Lost GPU-h': decimal(reliability?.lost_gpu_hours ?? null, 1),
});

export const uptimeOf = ({ reliability }: Cluster): string => (reliability && uptimeCell(reliability)) ?? 'unknown';

const ClusterCard = ({ cluster }: { cluster: Cluster }) => (
  <article class="card">
    <header class="lead">
      <h3>
        <ClusterLink of={cluster} /> <StateBadge state={cluster.state} />
      </h3>
      <b>{uptimeOf(cluster)}</b>
    </header>
    <p class="note lead">
      <span>{[cluster.source, cluster.gpu, replicasUpText(cluster)].filter(Boolean).join(', ')}</span>
      <span>{cluster.reliability?.reports_faults === false ? 'uptime, at most' : 'uptime'}</span>
    </p>
    <Figures of={figuresOf(cluster)} />
  </article>
);

const isUnwell = ({ state }: Cluster) => state === 'down' || state === 'degraded' || state === 'unknown';

export const ClustersAtAGlance = ({ clusters, children }: { clusters: Cluster[]; children?: Child }) => (
  <Section id="clusters" title="Clusters" note="Each cluster's state now, and its figures over the window.">
    {clusters.length === 0 && <Empty>No cluster that matches is there now, or was observed in this window.</Empty>}
    <Limited name="clusters" rows={clusters} limit={12} which="least healthy" isOpen={isUnwell}>
      {(shown) => (
        <div class="tiles">
          {shown.map((cluster) => (
            <ClusterCard cluster={cluster} />
          ))}
        </div>
      )}
    </Limited>
    {children}
  </Section>
);

const STATES = ['up', 'down', 'starting', 'maintenance', 'stopped'];

/** `whole` is the strip of the one cluster that the replicas are in, if they are. */
export function ReplicaTimeline({ history, whole }: { history: FleetHistory; whole?: Strip }) {
  type Past = FleetHistory['timelines']['rows'][number];
  const stripOf = ({ id, cluster, bands }: Past): Strip => ({
    name: whole || id?.startsWith(`${cluster}`) ? `${id}` : `${cluster}/${id}`,
    bands,
  });
  const states = [...STATES, ...(whole ? ['degraded'] : [])].map((state): [string, string] => [state, state]);
  return (
    <Card title="Replicas over time" note={<Legend entries={[...states, ['unknown', 'not observed']]} />}>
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

/** The list has the preemptions too, which the figures of reliability count apart. */
function outagesTitle({ outages, timelines: { counts } }: FleetHistory): string {
  if (counts.preemptions === 0) return counted(outages.total, 'outage');
  const preemptions = counted(counts.preemptions, 'preemption');
  return counts.outages === 0 ? preemptions : `${counted(counts.outages, 'outage')} and ${preemptions}`;
}

/** The outages of the window, their causes, and the nodes that did worst. */
export function Failures({ history, withClusters = false }: { history: FleetHistory; withClusters?: boolean }) {
  if (history.outages.total === 0) {
    const finding = history.timelines.total > 0 ? 'seen down' : 'observed';
    return <Empty>No replica was {finding} in this window.</Empty>;
  }
  return (
    <>
      <Card title={outagesTitle(history)}>
        <Limited
          name="outages"
          {...history.outages}
          limit={25}
          which="open or latest"
          isOpen={(row) => row.ended_at === null}
        >
          {(shown) => (
            <>
              <QuestionTable
                question={outages}
                flags={OUTAGES_FLAGS}
                rows={shown}
                show={['replica', 'cluster', 'node', 'started', 'down', 'lost', 'outcome', 'why']}
                cells={{ cluster: (row) => withClusters && <ClusterLink of={row} /> }}
              />
              {shown.some((row) => row.is_cut) && <p class="note">{CUT_NOTE}</p>}
            </>
          )}
        </Limited>
      </Card>
      <div class="pair">
        <Card title="Causes">
          <Limited name="causes" rows={history.causes} limit={8} which="most frequent">
            {(shown) => <QuestionTable question={causes} rows={shown} show={['cause', 'outages', 'down', 'lost']} />}
          </Limited>
        </Card>
        {history.bad_nodes.length > 0 && (
          <Card title="Bad nodes">
            <Limited name="nodes" rows={history.bad_nodes} limit={8} which="worst">
              {(shown) => (
                <QuestionTable
                  question={reliability}
                  flags={NODES_FLAGS}
                  rows={shown}
                  show={['name', 'uptime', 'outages', 'lost']}
                />
              )}
            </Limited>
          </Card>
        )}
      </div>
    </>
  );
}

/** Most sources cannot report such errors, so nothing is said where there are none. */
export function GpuErrors({ history, withClusters = false }: { history: FleetHistory; withClusters?: boolean }) {
  if (history.gpu_errors.total === 0) return null;
  return (
    <Card
      title={counted(history.gpu_errors.total, 'GPU error')}
      note="These are events, and are not counted as down time."
    >
      <Limited name="errors" {...history.gpu_errors} limit={25} which="latest">
        {(shown) => (
          <>
            <QuestionTable
              question={gpuErrors}
              flags={ERRORS_FLAGS}
              rows={shown}
              cells={{ cluster: (row) => withClusters && <ClusterLink of={row} /> }}
            />
            {shown.some((row) => !row.is_age_known) && <p class="note">{AGE_NOTE}</p>}
          </>
        )}
      </Limited>
    </Card>
  );
}
