import { SECOND_MS } from '../../model/duration.ts';
import { decimal, fractionalCount, money, percent } from '../../model/format.ts';
import { claimPath } from '../../model/page-paths.ts';
import { type FiringAlert, firingAlerts } from '../../queries/alerts.ts';
import { clusterName } from '../../queries/clusters.ts';
import type { PageScope } from '../address.ts';
import { Lines } from '../charts/lines.tsx';
import { NodeMap } from '../charts/node-map.tsx';
import type { Strip } from '../charts/strips.tsx';
import { type ClusterDetails, findCluster, loadCluster, streamCluster } from '../data/cluster.ts';
import { needsAttention } from '../data/fleet.ts';
import type { Frame } from '../data/frame.ts';
import { isAbout } from '../data/incidents.ts';
import { ClusterIncident, Lasted, Problems, RuleIncidents } from '../parts/attention.tsx';
import { Card, Empty, Figures, Section } from '../parts/boxes.tsx';
import {
  describeCluster,
  Failures,
  figuresOf,
  GpuErrors,
  linkedToNode,
  ReplicaTimeline,
  StateBadge,
  uptimeOf,
} from '../parts/clusters.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { Jumps, PageLink } from '../parts/links.tsx';
import { valuesOf } from '../parts/prices.tsx';
import { QuestionTable } from '../parts/question-table.tsx';
import { rootOf, useView } from '../view.ts';
import { notFound, type Page } from './page.ts';

function describeUse({ summary }: ClusterDetails): string | null {
  if (!summary || summary.used_gpus === null) return null;
  const parts = [
    `${fractionalCount(summary.used_gpus)} used`,
    summary.idle_gpus !== null && `${fractionalCount(summary.idle_gpus)} idle`,
    summary.unknown_use_gpus && `${summary.unknown_use_gpus} of unknown use`,
  ];
  return `The GPUs that are up: ${parts.filter(Boolean).join(', ')}.`;
}

function describeCost(row: ClusterDetails['hourly_costs'][number]): string {
  const what = [row.gpus === null ? 'GPUs' : `${decimal(row.gpus, 0)} ×`, row.gpu].filter(Boolean).join(' ');
  const terms = [`from ${row.provider}`, row.contract && `under ${row.contract}`].filter(Boolean).join(' ');
  const cost = money(row.cost_per_hour, row.currency, 2);
  const isPartial = row.unpriced_gpus + row.uncounted_replicas > 0;
  const parts = [
    cost ? `${isPartial ? 'at least ' : ''}${cost} an hour` : 'the price is not known',
    row.unconverted_currencies.length > 0 && `with no rate for ${row.unconverted_currencies.join(' and ')}`,
  ];
  return `${what} ${terms}: ${parts.filter(Boolean).join(', ')}.`;
}

function ReplicasNow(details: ClusterDetails) {
  const { cluster, replicas, hourly_costs } = details;
  if (!cluster || replicas.total === 0) {
    return (
      <Empty>
        {cluster?.state === 'unknown' ? 'The state of its replicas is unknown now.' : 'It lists no replica now.'}
      </Empty>
    );
  }
  return (
    <Card
      id="replicas-now"
      title="Replicas now"
      note={[describeUse(details), ...hourly_costs.map(describeCost)].filter(Boolean).join(' ')}
    >
      <NodeMap cluster={cluster} />
      <QuestionTable
        of={replicas}
        limit={10}
        which="least healthy"
        cells={{ name: linkedToNode, for: (row) => <Lasted since={row.state_since} /> }}
      />
    </Card>
  );
}

const wholeCluster = ({ bands }: ClusterDetails): Strip => ({
  name: 'The cluster',
  label: <b>The cluster</b>,
  bands,
});

function Disks({ disk_history, step_seconds }: ClusterDetails) {
  const values = valuesOf(disk_history, (row) => row.max_used_ratio);
  if (values.size === 0) return null;
  return (
    <Section id="disks" title="Disks">
      <Card title="The fullest disk" note="Disks are sampled every 15 minutes at most.">
        <Lines
          label="The fullest disk over time"
          measure="Highest share of a disk in use"
          stepMs={step_seconds * SECOND_MS}
          lines={[{ name: 'fullest disk', tone: 'on_demand', values }]}
          whyNone={() => 'no sample'}
          format={(share) => percent(share)}
          range={[0, 1]}
        />
      </Card>
    </Section>
  );
}

function Claims({ claims }: ClusterDetails) {
  const root = rootOf(useView().place?.path ?? '');
  return (
    <Section id="claim" title="Claim">
      {claims.length === 0 && (
        <Empty>
          It has no claim for this month or the last. A claim needs time that was recorded, and a contract under{' '}
          <code>contracts</code> in the settings.
        </Empty>
      )}
      <div class="pair">
        {claims.map(({ contract, month, currency, is_final, caveats, ...sums }) => (
          <Card
            title={`${month}, under ${contract}`}
            note={[is_final ? '' : 'The month is not over.', ...caveats].join(' ').trim()}
          >
            <Figures
              of={{
                Credit: money(sums.credit, currency, 2),
                Bill: money(sums.bill, currency, 2),
                'Value lost': money(sums.lost_value, currency, 2),
                'Down time that counts': `${decimal(sums.down_hours, 2)} h`,
              }}
            />
            <p>
              <a href={root + claimPath(contract, month)}>The contract's claim for {month}, as a page to send</a>
            </p>
          </Card>
        ))}
      </div>
      <p class="note">
        <PageLink to="claims">The claims of earlier months</PageLink>
      </p>
    </Section>
  );
}

const nameOf = ({ name, cluster }: ClusterDetails, { namesakes }: Frame) =>
  (cluster && clusterName(cluster, namesakes)) ?? name;

type ClusterWithAlerts = ClusterDetails & { firing: FiringAlert[] };

/** What is wrong with the cluster now. An alert that only repeats its state is a part of its incident. */
function Trouble({ cluster, firing }: ClusterWithAlerts) {
  if (!cluster || !needsAttention(cluster)) return <RuleIncidents alerts={firing} />;
  return (
    <>
      <ClusterIncident cluster={cluster} alerts={firing.filter((alert) => isAbout(cluster, alert))} />
      <RuleIncidents alerts={firing.filter((alert) => !isAbout(cluster, alert))} />
    </>
  );
}

function ClusterPage(details: ClusterWithAlerts) {
  const { cluster, disk_history } = details;
  return (
    <>
      <Problems />
      <h1>
        {nameOf(details, useView().frame)} <StateBadge state={cluster?.state ?? null} />
      </h1>
      {cluster && <p class="note">{describeCluster(cluster)}</p>}
      <Trouble {...details} />
      <Toolbar />
      {!cluster && <Empty>It is not there now, and it was not observed in this window.</Empty>}
      {cluster && (
        <>
          <Jumps
            to={{ replicas: 'Replicas', outages: 'Outages', disks: disk_history.length > 0 && 'Disks', claim: 'Claim' }}
          />
          <Section id="replicas" title="Replicas">
            <Card>
              <Figures of={{ Uptime: uptimeOf(cluster), ...figuresOf(cluster) }} />
            </Card>
            {cluster.state && <ReplicasNow {...details} />}
            <ReplicaTimeline history={details} whole={wholeCluster(details)} />
          </Section>
          <Section id="outages" title="Outages">
            <Failures history={details} />
            <GpuErrors history={details} />
          </Section>
          <Disks {...details} />
          <Claims {...details} />
        </>
      )}
    </>
  );
}

const clusterIn = async (scope: PageScope, { source = '', id = '' }: Record<string, string>) =>
  (await findCluster(scope, source, id)) ?? notFound(`The source "${source}" has had no cluster "${id}".`);

export const clusterPage: Page<ClusterWithAlerts> = {
  path: 'clusters/:source/:id{.+}',
  uses: { kind: 'clusters', filters: [], hasWindow: true, hasMoney: true },
  async load(scope, _frame, names) {
    const found = await clusterIn(scope, names);
    const [alerts, details] = await Promise.all([firingAlerts(scope.db), loadCluster(found)]);
    const firing = alerts.filter(
      ({ labels }) => labels.source === found.source && labels.cluster_id === found.cluster_id,
    );
    return { ...details, firing };
  },
  async stream(scope, _frame, names) {
    const found = await clusterIn(scope, names);
    return () => streamCluster(found);
  },
  title(details, frame) {
    const state = details.cluster?.state;
    return state && state !== 'up' ? `${nameOf(details, frame)} is ${state}` : nameOf(details, frame);
  },
  draw: (details) => <ClusterPage {...details} />,
};
