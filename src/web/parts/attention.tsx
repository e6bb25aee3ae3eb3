/** What is wrong now. None of it depends on the window. */
import { counted, duration } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import type { FiringAlert } from '../../queries/alerts.ts';
import { nodeOf } from '../../queries/clusters.ts';
import { fairShare } from '../charts/timeline.ts';
import { type Cluster, replicasUpText } from '../data/fleet.ts';
import { MOST_ROWS_AT_FIRST } from '../limits.ts';
import { useClock, useView } from '../view.ts';
import { Badge } from './boxes.tsx';
import { Controls } from './controls.tsx';
import { Limited } from './limited.tsx';
import { ClusterLink, PageLink } from './links.tsx';

export function Since({ time }: { time: Date | null }) {
  const clock = useClock();
  const { now } = useView().frame;
  return (
    time && <time datetime={time.toJSON()}>{`since ${clock(time)} (${duration(Math.max(0, +now - +time))})`}</time>
  );
}

/** Whatever keeps gpuledger from recording or from alerting, with its fix. Feeds that share a cause share a line. */
export function Problems({ withRemarks = false }: { withRemarks?: boolean }) {
  const problems = useView().frame.problems.filter(({ is_failure, feed }) => is_failure || withRemarks || feed);
  const groups = [...groupBy(problems, ({ cause, is_failure }) => `${is_failure} ${cause}`).values()];
  return (
    <>
      {groups.map((group) => {
        const { cause, is_failure } = group[0] ?? {};
        const feeds = group.flatMap(({ feed }) => feed ?? []);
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

/** The controls, with whatever makes the filters match less than the reader may think. */
export function Toolbar() {
  const { frame, place } = useView();
  return (
    <>
      {place && <Controls frame={frame} place={place} />}
      {frame.unknown_names.map((sentence) => (
        <p class="notice tone-degraded">{sentence}</p>
      ))}
      {frame.unknown_countries && <p class="notice tone-degraded">{frame.unknown_countries}</p>}
    </>
  );
}

const FEWEST_REPLICAS_NAMED = 3;

const unwellReplicas = ({ replicas }: Cluster) =>
  replicas.filter(({ state }) => ['down', 'unknown', 'starting'].includes(state));

export function ClusterTrouble({ cluster, limit = MOST_ROWS_AT_FIRST }: { cluster: Cluster; limit?: number }) {
  const unwell = unwellReplicas(cluster);
  const isSaidBelow = unwell.some(({ reason }) => reason === cluster.reason);
  return (
    <div class={`notice tone-${cluster.state === 'down' ? 'down' : 'degraded'}`}>
      <p>
        <b>
          <ClusterLink of={cluster} /> is {cluster.state}
        </b>{' '}
        <Since time={cluster.state_since} />
        {[replicasUpText(cluster), isSaidBelow ? null : cluster.reason].map((text) => text && `, ${text}`)}
      </p>
      <Limited name="replicas" rows={unwell} limit={limit} which="least healthy">
        {(shown) =>
          shown.map((replica) => (
            <p>
              <Badge tone={replica.state}>{replica.state}</Badge> <b>{replica.replica_id}</b>
              {nodeOf(replica) && ` on ${nodeOf(replica)}`} <Since time={replica.state_since} />:{' '}
              {replica.reason ?? 'no reason was given'}
            </p>
          ))
        }
      </Limited>
    </div>
  );
}

export function Attention({ troubled, firing }: { troubled: Cluster[]; firing: FiringAlert[] }) {
  const { problems, is_polling } = useView().frame;
  const replicasOfEach = fairShare(
    MOST_ROWS_AT_FIRST,
    troubled.map((cluster) => unwellReplicas(cluster).length),
  );
  const isQuiet = troubled.length + firing.length === 0 && !problems.some(({ is_failure, feed }) => is_failure || feed);
  return (
    <section id="attention">
      <h2 class={isQuiet ? 'unseen' : undefined}>Needs attention now</h2>
      {isQuiet && is_polling && (
        <p class="notice tone-up">Every feed is fresh, no alert is firing, and no cluster here is down or degraded.</p>
      )}
      {!is_polling && (
        <p class="notice tone-plain">
          Nothing is being polled, so the present is unknown. To record it, start <code>gpuledger run</code>.
        </p>
      )}
      <Limited name="clusters" rows={troubled} limit={MOST_ROWS_AT_FIRST} which="least healthy">
        {(shown) =>
          shown.map((cluster) => (
            <ClusterTrouble cluster={cluster} limit={Math.max(replicasOfEach, FEWEST_REPLICAS_NAMED)} />
          ))
        }
      </Limited>
      <Problems />
      {firing.length > 0 && (
        <div class="notice tone-on_demand">
          <p>
            <b>
              <PageLink to="alerts">{counted(firing.length, 'alert')} firing</PageLink>
            </b>
          </p>
          <Limited name="alerts" rows={firing} limit={MOST_ROWS_AT_FIRST} which="first">
            {(shown) =>
              shown.map(({ rule, text, fired_at, is_silenced }) => (
                <p>
                  <Badge tone="plain">{is_silenced ? `${rule}, silenced` : rule}</Badge> {text}{' '}
                  <span class="note">
                    <Since time={fired_at} />
                  </span>
                </p>
              ))
            }
          </Limited>
        </div>
      )}
    </section>
  );
}
