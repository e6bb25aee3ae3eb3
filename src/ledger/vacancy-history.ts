/** Keeps the spans that say whose time a cluster's missing time is. */
import { isDeepStrictEqual } from 'node:util';
import { least } from 'd3-array';
import { addToGroup, groupBy } from '../model/groups.ts';
import type { Absence } from '../model/snapshot.ts';
import { decideVacancies } from '../model/vacancies.ts';
import type { QuietFleet, QuietReplicas } from './quiet-replicas.ts';
import { type SnapshotTime, Spans } from './spans.ts';
import type { ClusterSpan, ReplicaSpan, VacancySpan } from './stored.ts';

export type ClusterFacts = Pick<
  ClusterSpan,
  'key' | 'replicas_missing' | 'replicas_wanted' | 'replicas_up' | 'stated_gpu' | 'gpu' | 'gpus_per_replica'
>;

/** What a vacancy keeps of the replica that left. */
type Placement = Pick<
  ReplicaSpan,
  | 'node_id'
  | 'node_hostname'
  | 'region'
  | 'stated_gpu'
  | 'gpu'
  | 'gpu_count'
  | 'stated_provider'
  | 'provider'
  | 'market'
  | 'price_per_hour'
  | 'currency'
>;

export type ReplicaFacts = Pick<ReplicaSpan, 'key' | 'cluster_key' | 'replica_id' | 'state'> & Placement;

/** A span without its times. */
type Vacancy = Omit<VacancySpan, 'valid_from' | 'valid_to' | 'closed_at' | 'closed_as' | 'missing_since'>;

/** The last known state of a feed's clusters and replicas, once a snapshot has been applied to them. */
interface Fleet<Cluster> {
  clusters: Cluster[];
  /** Returns what it means that the snapshot lacks a cluster, or null if the snapshot has it. */
  absenceOf(cluster: Cluster): Absence | null;
  replicasBefore: ReplicaFacts[];
  replicas: ReplicaFacts[];
  /** After a snapshot of changes, the lists above have only what it spoke of. This has the other replicas. */
  quiet?: QuietFleet;
}

export class VacancyHistory {
  readonly #spans: Spans<VacancySpan>;
  /** The open spans, by their cluster's key. */
  readonly #byCluster: Map<string, VacancySpan[]>;

  constructor(open: VacancySpan[]) {
    this.#spans = new Spans(open);
    this.#byCluster = groupBy(open, (span) => span.cluster_key);
  }

  apply<Cluster extends ClusterFacts>(time: SnapshotTime, fleet: Fleet<Cluster>): void {
    this.#spans.advance(time);
    const absences = new Map(fleet.clusters.map((cluster) => [cluster.key, fleet.absenceOf(cluster)]));
    const clusterKeys = fleet.quiet ? [...absences.keys()] : [...this.#byCluster.keys()];
    const scope = clusterKeys.flatMap((clusterKey) => this.#byCluster.get(clusterKey) ?? []).map(({ key }) => key);
    const lacking = fleet.clusters.filter(({ key, replicas_missing }) => replicas_missing > 0 && !absences.get(key));
    const vacancies = lacking.length > 0 ? this.#vacanciesOf(lacking, fleet, this.#spans.of(scope), time.at) : [];
    for (const vacancy of vacancies) this.#see(vacancy, time.at);

    // The vacancies of a cluster that the snapshot lacks share that cluster's fate.
    const seen = new Set(vacancies.map(({ key }) => key));
    this.#spans.sweep(seen, time, ({ cluster_key }) => absences.get(cluster_key) ?? 'gone', scope);
    for (const key of clusterKeys) this.#byCluster.delete(key);
    for (const span of this.#spans.of(new Set([...scope, ...seen])))
      addToGroup(this.#byCluster, span.cluster_key, span);
  }

  takeEdits() {
    return this.#spans.takeEdits();
  }

  #vacanciesOf(clusters: ClusterFacts[], fleet: Fleet<ClusterFacts>, open: VacancySpan[], at: Date): Vacancy[] {
    const earlier = groupBy(open, (span) => span.cluster_key);
    const before = groupBy(fleet.replicasBefore, (span) => span.cluster_key);
    const now = groupBy(fleet.replicas, (span) => span.cluster_key);
    return clusters.flatMap((cluster) => {
      const { key } = cluster;
      const quiet = fleet.quiet?.of(key);
      const starting = quiet?.starting ?? [];
      const replicas = {
        before: [...(before.get(key) ?? []), ...starting],
        now: [...(now.get(key) ?? []), ...starting],
        quiet,
      };
      return vacanciesIn(cluster, earlier.get(key) ?? [], replicas, at);
    });
  }

  #see(vacancy: Vacancy, at: Date): void {
    const previous = this.#spans.get(vacancy.key);
    const isSame = previous && isDeepStrictEqual({ ...previous, ...vacancy }, previous);
    if (isSame && this.#spans.extend(previous, at)) return;
    const times = { valid_from: at, valid_to: null, closed_at: null, closed_as: null, missing_since: null };
    this.#spans.begin({ ...vacancy, ...times });
  }
}

function vacanciesIn(
  cluster: ClusterFacts,
  earlier: VacancySpan[],
  { before, now, quiet }: { before: ReplicaFacts[]; now: ReplicaFacts[]; quiet: QuietReplicas | undefined },
  at: Date,
): Vacancy[] {
  const hasList = cluster.replicas_up !== null;
  const earlierLeavers = earlier.filter((span) => span.replicas_missing > 0).sort(byLeaving);
  const { leavers, standIns } = decideVacancies(
    {
      missing: cluster.replicas_missing,
      wanted: cluster.replicas_wanted,
      before: new Map(before.map(({ replica_id, state }) => [replica_id, state])),
      now: new Map(
        now.map(({ replica_id, state }) => [replica_id, hasList || state === 'stopped' ? state : 'unlisted']),
      ),
      quietStates: [...(quiet?.states ?? [])].filter(([state]) => state !== 'starting'),
    },
    { leavers: idsOf(earlierLeavers), standIns: idsOf(earlier.filter((span) => span.is_stand_in)) },
  );

  const startOf = new Map(earlierLeavers.map((span) => [span.replica_id, span.started_at]));
  const isStandIn = new Set(standIns);
  const isLeaver = new Set(leavers);
  // A leaver is described as it was before it left. Of two entries for one id, the map keeps the later.
  const lastSeen = new Map([...now, ...before, ...earlier].map((span) => [span.replica_id, span]));
  const own = [...lastSeen.values()].flatMap((span): Vacancy[] => {
    const { key, replica_id } = span;
    if (replica_id === null || !(isLeaver.has(replica_id) || isStandIn.has(replica_id))) return [];
    const isMissing = isLeaver.has(replica_id);
    const started_at = isMissing ? (startOf.get(replica_id) ?? at) : null;
    const role = { replicas_missing: isMissing ? 1 : 0, started_at, is_stand_in: isStandIn.has(replica_id) };
    return [{ key, cluster_key: cluster.key, replica_id, ...role, ...placementOf(span) }];
  });

  const unfilled = cluster.replicas_missing - leavers.length;
  if (unfilled <= 0) return own;
  const places = unfilledPlaces(cluster, unfilled, startOf.get(null) ?? at);
  const present = [...now, ...(quiet?.providers() ?? [])];
  return [...own, { ...places, ...sharedProvider(present.length > 0 ? present : [...before, ...earlier]) }];
}

/** Returns the missing time that follows no replica's leaving, such as that of a scale-up which was not met. */
const unfilledPlaces = (cluster: ClusterFacts, replicas_missing: number, started_at: Date): Vacancy => ({
  key: cluster.key,
  cluster_key: cluster.key,
  replica_id: null,
  replicas_missing,
  started_at,
  is_stand_in: false,
  node_id: null,
  node_hostname: null,
  region: null,
  stated_gpu: cluster.stated_gpu,
  gpu: cluster.gpu,
  gpu_count: cluster.gpus_per_replica,
  stated_provider: null,
  provider: null,
  market: null,
  price_per_hour: null,
  currency: null,
});

/** A place that no replica has filled has no price. It has a provider if all the cluster's replicas have the same one. */
function sharedProvider(replicas: Pick<Placement, 'stated_provider' | 'provider'>[]): Partial<Placement> {
  // The least spelling is taken, so that the order of the replicas decides nothing.
  const first = least(replicas, ({ stated_provider }) => stated_provider ?? '');
  if (!first || replicas.some(({ provider }) => provider !== first.provider)) return {};
  return { stated_provider: first.stated_provider, provider: first.provider };
}

const placementOf = (span: Placement): Placement => ({
  node_id: span.node_id,
  node_hostname: span.node_hostname,
  region: span.region,
  stated_gpu: span.stated_gpu,
  gpu: span.gpu,
  gpu_count: span.gpu_count,
  stated_provider: span.stated_provider,
  provider: span.provider,
  market: span.market,
  price_per_hour: span.price_per_hour,
  currency: span.currency,
});

const idsOf = (spans: VacancySpan[]): string[] => spans.flatMap(({ replica_id }) => replica_id ?? []);

function byLeaving(a: VacancySpan, b: VacancySpan): number {
  return Number(a.started_at) - Number(b.started_at) || ((a.replica_id ?? '') < (b.replica_id ?? '') ? -1 : 1);
}
