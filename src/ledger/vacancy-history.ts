/** Keeps the spans that say whose time a cluster's missing time is. */
import { isDeepStrictEqual } from 'node:util';
import { least } from 'd3-array';
import { Counts } from '../model/counts.ts';
import { groupBy } from '../model/groups.ts';
import type { Absence } from '../model/snapshot.ts';
import { decideVacancies, NOTHING_SETTLED, type Settled } from '../model/vacancies.ts';
import { byLeaving, firstKeys, hasLeft, OpenVacancies } from './open-vacancies.ts';
import type { QuietFleet, QuietReplicas } from './quiet-replicas.ts';
import { type Ending, GOES_ON, type SnapshotTime, Spans } from './spans.ts';
import type { ClusterSpan, Placement, ReplicaFacts, VacancySpan } from './stored.ts';

export type ClusterFacts = Pick<
  ClusterSpan,
  'key' | 'replicas_missing' | 'replicas_wanted' | 'replicas_up' | 'stated_gpu' | 'gpu' | 'gpus_per_replica'
>;

/** A span without its times. */
type Vacancy = Omit<VacancySpan, 'valid_from' | keyof Ending>;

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

/** The replicas and the vacancies of one cluster that a decision looks at, and what it needs to know of the others. */
interface Part {
  before: ReplicaFacts[];
  now: ReplicaFacts[];
  earlier: VacancySpan[];
  settled: Settled;
  otherProviders: Provider[];
}

type Provider = Pick<Placement, 'stated_provider' | 'provider'>;

export class VacancyHistory {
  readonly #spans: Spans<VacancySpan>;
  readonly #byCluster = new Map<string, OpenVacancies>();

  constructor(open: VacancySpan[]) {
    this.#spans = new Spans(open);
    for (const [key, spans] of groupBy(open, (span) => span.cluster_key)) this.#index(key, [], spans);
  }

  apply<Cluster extends ClusterFacts>(time: SnapshotTime, fleet: Fleet<Cluster>): void {
    this.#spans.advance(time);
    if (time.retiredAt) this.#byCluster.clear();
    const absences = new Map(fleet.clusters.map((cluster) => [cluster.key, fleet.absenceOf(cluster)]));
    const lacking = fleet.clusters.filter(({ key, replicas_missing }) => replicas_missing > 0 && !absences.get(key));
    const before = groupBy(lacking.length > 0 ? fleet.replicasBefore : [], (span) => span.cluster_key);
    const now = groupBy(lacking.length > 0 ? fleet.replicas : [], (span) => span.cluster_key);
    const otherKeys = new Set(fleet.quiet ? absences.keys() : this.#byCluster.keys());
    for (const cluster of lacking) {
      const { key } = cluster;
      const replicas = { before: before.get(key) ?? [], now: now.get(key) ?? [] };
      const { earlier, vacancies } = this.#decide(cluster, replicas, fleet.quiet?.of(key), time.at);
      const earlierKeys = earlier.map((span) => span.key);
      this.#replace(key, earlierKeys, vacancies, time, 'gone');
      otherKeys.delete(key);
    }
    // The vacancies of a cluster that the snapshot lacks share that cluster's fate.
    for (const key of otherKeys) {
      const open = this.#byCluster.get(key);
      if (open) this.#replace(key, [...open.all], [], time, absences.get(key) ?? 'gone');
    }
  }

  takeEdits() {
    return this.#spans.takeEdits();
  }

  /** Returns some of a cluster's vacancies, which are all that can have changed, and those that take their place. */
  #decide(cluster: ClusterFacts, touched: Pick<Part, 'before' | 'now'>, quiet: QuietReplicas | undefined, at: Date) {
    const open = this.#byCluster.get(cluster.key) ?? new OpenVacancies();
    const decideIn = (part: Part) => ({ earlier: part.earlier, vacancies: vacanciesIn(cluster, part, at) });
    if (!quiet?.states.inCluster(false).size) {
      return decideIn({ ...touched, earlier: this.#spans.of(open.all), settled: NOTHING_SETTLED, otherProviders: [] });
    }

    // An arrival or a scale-down relieves those that left first, so the later leavers stay as they are.
    const touchedKeys = [...touched.before, ...touched.now].map(({ key }) => key);
    const surplus = Math.max(0, open.leavers.size - cluster.replicas_missing);
    const keys = new Set([cluster.key, ...touchedKeys, ...firstKeys(open.leavers, 2 * touchedKeys.length + surplus)]);
    const partWith = (startingKeys: Iterable<string>): Part => {
      const allKeys = new Set([...keys, ...startingKeys]);
      const earlier = this.#spans.of(allKeys);
      const starting = [...allKeys].flatMap((key) => quiet.starting.get(key) ?? []);
      const states = new Counts(quiet.states.inCluster(false));
      states.add('starting', -starting.length);
      const leavers = open.leavers.size - earlier.filter(hasLeft).length;
      const standIns = open.standIns.size - earlier.filter((span) => span.is_stand_in).length;
      return {
        before: [...touched.before, ...starting],
        now: [...touched.now, ...starting],
        earlier,
        settled: { states, leavers, standIns },
        otherProviders: quiet.providers(),
      };
    };

    const quietStandIns = open.standIns.size - [...new Set(touchedKeys)].filter((key) => open.standIns.has(key)).length;
    const waitingCount = quiet.starting.size - quietStandIns;
    const isWaiting = (key: string) => !open.standIns.has(key);

    // A leaver that starts again always stands in. Other stand-ins come and go by their ids, so it is enough to look at the
    // last few and at the next few in line, as long as one of the former stays and one of the latter does not get in.
    for (let count = 1; ; count *= 2) {
      const last = firstKeys(open.replacements.descending(), count, (key) => !keys.has(key));
      const next = firstKeys(quiet.startingKeys.ascending(), Math.min(count, waitingCount), isWaiting);
      const decision = decideIn(partWith([...last, ...next]));
      const standIns = new Set(decision.vacancies.filter((each) => each.is_stand_in).map(({ key }) => key));
      const mayLoseMore = last.length === count && !last.some((key) => standIns.has(key));
      const mayGainMore = next.length === count && next.every((key) => standIns.has(key));
      if (!mayLoseMore && !mayGainMore) return decision;
    }
  }

  /** `absence` is the fate of those of the earlier keys that have no vacancy now. */
  #replace(clusterKey: string, earlierKeys: string[], vacancies: Vacancy[], time: SnapshotTime, absence: Absence) {
    for (const vacancy of vacancies) this.#see(vacancy, time.at);
    const seen = new Set(vacancies.map(({ key }) => key));
    this.#spans.sweep(seen, time, () => absence, earlierKeys);
    this.#index(clusterKey, earlierKeys, this.#spans.of(new Set([...earlierKeys, ...seen])));
  }

  #index(clusterKey: string, earlierKeys: string[], spans: VacancySpan[]): void {
    const open = this.#byCluster.get(clusterKey) ?? new OpenVacancies();
    open.update(earlierKeys, spans);
    if (open.all.size > 0) this.#byCluster.set(clusterKey, open);
    else this.#byCluster.delete(clusterKey);
  }

  #see(vacancy: Vacancy, at: Date): void {
    const previous = this.#spans.get(vacancy.key);
    const isSame = previous && isDeepStrictEqual({ ...previous, ...vacancy }, previous);
    if (isSame && this.#spans.extend(previous, at)) return;
    this.#spans.begin({ ...vacancy, valid_from: at, ...GOES_ON });
  }
}

function vacanciesIn(cluster: ClusterFacts, part: Part, at: Date): Vacancy[] {
  const { before, now, earlier, settled, otherProviders } = part;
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
      settled,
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

  const unfilled = cluster.replicas_missing - leavers.length - settled.leavers;
  if (unfilled <= 0) return own;
  const places = unfilledPlaces(cluster, unfilled, startOf.get(null) ?? at);
  const present = [...now, ...otherProviders];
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
function sharedProvider(replicas: Provider[]): Partial<Placement> {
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
