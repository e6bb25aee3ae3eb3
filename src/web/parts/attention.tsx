/** What is wrong now. None of it depends on the window. */
import type { Child } from 'hono/jsx';
import { counted, decimal, duration, someOf } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { ALERTS_PATH, subjectPath } from '../../model/page-paths.ts';
import type { FiringAlert } from '../../queries/alerts.ts';
import { nodeKeyOf, nodeOf } from '../../queries/clusters.ts';
import { FIRST_POLL, NOT_POLLED } from '../../queries/problems.ts';
import { type Cluster, isUnwell, type Replica, replicasUpText } from '../data/fleet.ts';
import type { Frame } from '../data/frame.ts';
import { type Incident, isAbout, MOST_UNFOLDED } from '../data/incidents.ts';
import { MOST_ROWS_AT_FIRST } from '../limits.ts';
import { idOf, useClock, useView } from '../view.ts';
import { Badge } from './boxes.tsx';
import { Limited } from './limited.tsx';
import { ClusterLink, NodeLink, PageLink } from './links.tsx';
import { SilenceLink } from './silence-forms.tsx';

export function Since({ time }: { time: Date | null }) {
  const clock = useClock();
  const { now } = useView().frame;
  return (
    time && <time datetime={time.toJSON()}>{`since ${clock(time)} (${duration(Math.max(0, +now - +time))})`}</time>
  );
}

/** This says the same as `Since`, for a column whose header is "For". */
export function Lasted({ since }: { since: Date | null }) {
  const clock = useClock();
  const { now } = useView().frame;
  return (
    since && <time datetime={since.toJSON()}>{`${duration(Math.max(0, +now - +since))}, since ${clock(since)}`}</time>
  );
}

/** Returns the problems by which something is being lost. A feed that waits for its first poll has not failed. */
export const failuresOf = ({ problems }: Frame) =>
  problems.filter(({ is_failure, cause }) => is_failure && cause !== FIRST_POLL);

/** Whatever keeps gpuledger from recording or from alerting, with its fix. Feeds that share a cause share a line. */
export function Problems({ withRemarks = false }: { withRemarks?: boolean }) {
  const problems = useView().frame.problems.filter(({ is_failure, feed }) => is_failure || withRemarks || feed);
  const groups = [...groupBy(problems, ({ cause, is_failure }) => `${is_failure} ${cause}`).values()];
  return (
    <>
      {groups.map((group) => {
        const { cause, is_failure } = group[0] ?? {};
        const feeds = group.flatMap(({ feed }) => feed ?? []);
        if (cause === FIRST_POLL)
          return <p class="notice tone-plain">Waiting for the first poll of {someOf(feeds)}.</p>;
        const state = is_failure ? 'stale, so what it lists is unknown' : 'fresh, but its last poll was not ok';
        return (
          <p class={`notice tone-${is_failure ? 'down' : 'degraded'}`}>
            {feeds.length > 0 && (
              <>
                <b>
                  <PageLink to="sources">{feeds.join(', ')}</PageLink>
                </b>{' '}
                {feeds.length > 1 ? `are each ${state}. ` : `is ${state}. `}
              </>
            )}
            {cause}
          </p>
        );
      })}
    </>
  );
}

/** A few lines are shown as they are. More are folded under their summary, in a box that scrolls. */
function Foldable({ id, count, summary, children }: { id: string; count: number; summary: string; children: Child }) {
  if (count <= MOST_UNFOLDED) return <div>{children}</div>;
  return (
    <details id={id}>
      <summary>{summary}</summary>
      <div class="scrolling" tabindex={0}>
        {children}
      </div>
    </details>
  );
}

/** Says in which states some replicas are and why, with the most frequent first, as in `128 down: NodeNotReady`. */
function summarize(replicas: Replica[]): string {
  // A reason begins with its cause, and may go on after a colon with what is particular to one node.
  const kinds = groupBy(
    replicas,
    ({ state, reason }) => `${state}: ${reason?.split(': ')[0] ?? 'no reason was given'}`,
  );
  const counts = [...kinds].sort(([, a], [, b]) => b.length - a.length);
  const named = counts.slice(0, MOST_UNFOLDED).map(([kind, own]) => `${decimal(own.length, 0)} ${kind}`);
  const others = counts.slice(MOST_UNFOLDED).flatMap(([, own]) => own).length;
  return [...named, ...(others > 0 ? [`and ${decimal(others, 0)} more`] : [])].join('; ');
}

const ReplicaLine = ({ source, replica }: { source: string; replica: Replica }) => (
  <p>
    <Badge tone={replica.state}>{replica.state}</Badge>{' '}
    <b>
      <NodeLink source={source} node={nodeKeyOf(replica)}>
        {replica.replica_id}
      </NodeLink>
    </b>
    {nodeOf(replica) && ` on ${nodeOf(replica)}`} <Since time={replica.state_since} />:{' '}
    {replica.reason ?? 'no reason was given'}
  </p>
);

const areResolving = (alerts: FiringAlert[]) => alerts.every((alert) => alert.is_resolving);

function stateOf(alerts: FiringAlert[]): string {
  if (areResolving(alerts)) return 'resolving';
  const silenced = alerts.filter((alert) => alert.is_silenced).length;
  if (silenced === alerts.length) return 'silenced';
  return silenced === 0 ? 'firing' : `firing, ${silenced} silenced`;
}

function RuleActions({ rule, alerts }: { rule: string; alerts: FiringAlert[] }) {
  return (
    <span class="actions">
      <PageLink to={ALERTS_PATH}>{`${rule}: ${counted(alerts.length, 'alert')} ${stateOf(alerts)}`}</PageLink>
      <SilenceLink alerts={alerts} />
    </span>
  );
}

/** A silence is of one rule, so each rule has a link of its own. */
export function AlertActions({ alerts }: { alerts: FiringAlert[] }) {
  if (alerts.length === 0) return null;
  return (
    <p class="actions note">
      {[...groupBy(alerts, ({ rule }) => rule)].map(([rule, own]) => (
        <RuleActions rule={rule} alerts={own} />
      ))}
    </p>
  );
}

const toneOf = ({ state }: Cluster) => (state === 'down' || state === 'unknown' ? state : 'degraded');

interface ClusterIncidentProps {
  cluster: Cluster;
  alerts?: FiringAlert[];
  /** The most replicas that it names. */
  limit?: number;
}

export function ClusterIncident({ cluster, alerts = [], limit = MOST_ROWS_AT_FIRST }: ClusterIncidentProps) {
  const { source, cluster_id } = cluster;
  const unwell = cluster.replicas.filter((replica) => isUnwell(replica) || replica.state === 'starting');
  const isSaidBelow = unwell.some(({ reason }) => reason === cluster.reason);
  return (
    <div id={idOf('incident', source, cluster_id)} class={`notice tone-${toneOf(cluster)}`}>
      <p>
        <b>
          <ClusterLink of={cluster} /> is {cluster.state}
        </b>{' '}
        <Since time={cluster.state_since} />
        {[replicasUpText(cluster), isSaidBelow ? null : cluster.reason].map((text) => text && `, ${text}`)}
      </p>
      <Foldable id={idOf('unwell', source, cluster_id)} count={unwell.length} summary={summarize(unwell)}>
        <Limited name="unwell" noun="replicas" rows={unwell} limit={limit} which="least healthy">
          {(shown) => shown.map((replica) => <ReplicaLine source={source} replica={replica} />)}
        </Limited>
      </Foldable>
      <AlertActions alerts={alerts} />
    </div>
  );
}

function SourceIncident({ clusters, alerts }: Incident) {
  const source = clusters[0]?.source;
  const states = [...groupBy(clusters, ({ state }) => state)].map(
    ([state, own]) => `${decimal(own.length, 0)} ${state}`,
  );
  const names = someOf(
    clusters.map(({ cluster }) => cluster),
    MOST_UNFOLDED,
  );
  const unwell = clusters.flatMap(({ replicas }) => replicas.filter(isUnwell));
  const summary = unwell.length > 0 ? `${names}. Their replicas: ${summarize(unwell)}` : names;
  return (
    <div id={idOf('incident', source)} class={`notice tone-${clusters[0] && toneOf(clusters[0])}`}>
      <p>
        <b>
          {counted(clusters.length, 'cluster')} of {source} need attention
        </b>
        : {states.join(', ')}
      </p>
      <Foldable id={idOf('unwell', source)} count={clusters.length} summary={summary}>
        <Limited name="troubled" noun="clusters" rows={clusters} limit={25} which="least healthy">
          {(shown) =>
            shown.map((cluster) => (
              <ClusterIncident
                cluster={cluster}
                alerts={alerts.filter((alert) => isAbout(cluster, alert))}
                limit={10}
              />
            ))
          }
        </Limited>
      </Foldable>
      <AlertActions alerts={alerts} />
    </div>
  );
}

/** An alert's text begins with the name of its subject, which becomes the link. */
export function AlertText({ subject, text, labels }: Pick<FiringAlert, 'subject' | 'text' | 'labels'>) {
  const named = text.startsWith(subject) ? subject : text;
  return (
    <>
      <PageLink to={subjectPath(labels)}>{named}</PageLink>
      {text.slice(named.length)}
    </>
  );
}

/** An alert's text is of the present only while its subject is being read. */
function OutOfDate({ alerts }: { alerts: FiringAlert[] }) {
  const isUnpolled = useView().frame.problems.some(({ cause }) => cause === NOT_POLLED);
  const held = alerts.find((alert) => alert.held_because);
  if (!held && !isUnpolled) return null;
  return <p class="note">This may no longer be so. {held?.held_because ?? 'Some feeds are not being polled.'}</p>;
}

function RuleIncident({ alerts }: Pick<Incident, 'alerts'>) {
  const [first] = alerts;
  if (!first) return null;
  const summary = `${first.rule} ${areResolving(alerts) ? 'is resolving' : 'fires'} for ${someOf(
    alerts.map(({ subject }) => subject),
    MOST_UNFOLDED,
  )}`;
  // An alert on a GPU's market is news of an offer. Any other is of something that is wrong, or was until just now.
  const troubleTone = areResolving(alerts) ? 'up' : 'degraded';
  const tone = first.labels.market ? 'on_demand' : troubleTone;
  return (
    <div id={idOf('rule', first.rule)} class={`notice tone-${tone}`}>
      <Foldable id={idOf('alerts', first.rule)} count={alerts.length} summary={summary}>
        <Limited name="alerts" rows={alerts} limit={MOST_ROWS_AT_FIRST} which="first">
          {(shown) =>
            shown.map((alert) => (
              <p>
                <AlertText {...alert} />{' '}
                <span class="note">
                  <Since time={alert.since} />
                </span>
              </p>
            ))
          }
        </Limited>
      </Foldable>
      <OutOfDate alerts={alerts} />
      <AlertActions alerts={alerts} />
    </div>
  );
}

/** Some alerts, with a notice for each rule. */
export const RuleIncidents = ({ alerts }: { alerts: FiringAlert[] }) => (
  <>
    {[...groupBy(alerts, ({ rule }) => rule).values()].map((own) => (
      <RuleIncident alerts={own} />
    ))}
  </>
);

function ClustersIncident(incident: Incident) {
  const [first, ...others] = incident.clusters;
  return first && others.length === 0 ? (
    <ClusterIncident cluster={first} alerts={incident.alerts} />
  ) : (
    <SourceIncident {...incident} />
  );
}

export function Attention({ incidents }: { incidents: Incident[] }) {
  const { problems, is_polling } = useView().frame;
  const isQuiet = incidents.length === 0 && !problems.some(({ is_failure, feed }) => is_failure || feed);
  return (
    <section id="attention">
      <h2 class={isQuiet ? 'unseen' : undefined}>Needs attention now</h2>
      {isQuiet && is_polling && (
        <p class="notice tone-up">Every feed is fresh, no alert is firing, and no cluster here needs attention.</p>
      )}
      {!is_polling && (
        <p class="notice tone-plain">
          Nothing is being polled, so the present is unknown. To record it, start <code>gpuledger run</code>.
        </p>
      )}
      {incidents.map((incident) => incident.clusters.length > 0 && <ClustersIncident {...incident} />)}
      <Problems />
      {incidents.map((incident) => incident.clusters.length === 0 && <RuleIncident {...incident} />)}
    </section>
  );
}
