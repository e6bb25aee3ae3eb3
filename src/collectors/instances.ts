/**
 * The feed `instances`, which lists the machines that an account rents. A provider gives it a `MachineApi`.
 *
 * These APIs send passwords and tokens beside the facts, and repeat them in free text. So a provider picks each field
 * by name, reads no free text, and quotes no machine in an error.
 */
import { isIP } from 'node:net';
import type * as z from 'zod';
import type { Http } from '../http/http.ts';
import type { Cluster, Details, KnownReplica, Replica, Verdict } from '../model/cluster.ts';
import { MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { gpuOfMachine, type StatedGpu } from '../model/gpu.ts';
import type { Market } from '../model/offer.ts';
import type { Rejection } from '../model/snapshot.ts';
import { type ReadStatus, type Statuses, statusReader } from '../model/statuses.ts';
import { choice, duration, list } from '../settings/fields.ts';
import { clusterSettings, describesSettings, nodePool } from './clusters.ts';
import type { ClusterFeed, Feed, FeedContext, OfferFeed } from './collector.ts';
import { timingFor } from './source.ts';

/** What a provider says of one machine. Null is for what it does not say. */
export interface Machine {
  id: string | null;
  /** The cloud that runs the machine, where the provider only resells it, and that cloud's own id for it. */
  cloud?: string | null;
  cloudId?: string | null;
  hostname: string | null;
  region: string | null;
  type: string | null;
  gpu: StatedGpu | null;
  /** This is 0 for a machine without GPUs, and below 1 for a slice of one. */
  gpuCount: number | null;
  market: Market;
  /** The price of the whole machine. `LOOKUP_FAILED` keeps the one that was last known. */
  pricePerHour: number | null | typeof LOOKUP_FAILED;
  /** The default is USD. */
  currency?: string;
  status: string | null;
  /** What other fields say against a status that means up. The reason must be in our own words. */
  objection?: { verdict: Verdict; reason: string };
  isPreempted?: boolean;
  /** Set this if the provider usually tells of faults, but could not be asked about this machine's. */
  isUnchecked?: boolean;
  details?: Details;
}

export const LOOKUP_FAILED = Symbol('lookup failed');

export interface Listing {
  machines: Machine[];
  /** The regions that could not be read. Their machines keep their last state until that is stale. */
  unreadRegions?: { region: string; reason: string }[];
  /** Sentences for the log. */
  warnings?: string[];
}

export interface MachineApi {
  provider: string;
  /** The provider's words. Any other is unknown. With none under `down`, uptime is an upper bound. */
  statuses: Statuses;
  /** The words, in lower case, for a machine that is switched off but still costs its full price. */
  billedWhileStopped?: string[];
  /** Set this if a price is that of the machine's type, and so may not be what the account pays. */
  hasListPrices?: boolean;
  scope?: ClusterFeed['scope'];
  list(http: Http): Promise<Listing>;
}

/** A machine that has ended stays listed for only a short time, and the cause of its end goes with it. */
const LONGEST_DEFAULT_INTERVAL_MS = 5 * MINUTE_MS;

export const instancesSettings = {
  instances_interval: duration(SECOND_MS)
    .optional()
    .describe(
      'The time between polls of the feed instances. The default is interval, but at most 5m, unless you set interval and this is the only feed.',
    ),
  statuses: clusterSettings.statuses,
  ...describesSettings,
};

/** These are the settings of a provider whose only other feed is `offers`. */
export const offersAndInstancesSettings = {
  feeds: list(choice(['offers', 'instances']))
    .prefault(['offers'])
    .describe('What to read: the GPUs that are on offer, the machines that you rent, or both.'),
  ...instancesSettings,
};

type Settings = z.output<z.ZodObject<typeof instancesSettings>> & { feeds: string[] };

export const offersAndInstances =
  (offers: OfferFeed, api: MachineApi) =>
  (settings: Settings, source: FeedContext): Feed[] =>
    [...new Set(settings.feeds)].map((name) => (name === 'offers' ? offers : instancesFeed(api, settings, source)));

export function instancesFeed(api: MachineApi, settings: Settings, source: FeedContext): ClusterFeed {
  const intervalMs = settings.instances_interval ?? defaultIntervalMs(settings, source);
  const readStatus = statusReader(settings.statuses, api.statuses);
  return {
    kind: 'clusters',
    name: 'instances',
    scope: api.scope,
    timing: intervalMs === source.intervalMs ? undefined : timingFor(intervalMs),
    maySlip: true,
    startupGraceMs: 0,
    async *read({ http, lastKnown }) {
      yield* translateListing(source.name, await api.list(http), await lastKnown(), api, readStatus);
    },
  };
}

/** Makes the one cluster of an account. */
export function* translateListing(
  source: string,
  { machines, unreadRegions = [], warnings }: Listing,
  lastKnown: KnownReplica[],
  api: Omit<MachineApi, 'list'>,
  readStatus: ReadStatus,
): Iterable<Cluster | Rejection> {
  const known = new Map(lastKnown.map((replica) => [replica.replica_id, replica]));
  const replicas = machines.map((machine) => replicaOf(machine, api, readStatus, known.get(machine.id ?? '')));
  const pool = nodePool(source, replicas, undefined);
  const unread = [...known.values()].filter((replica) => unreadRegions.some(({ region }) => region === replica.region));

  for (const { region, reason } of unreadRegions) {
    yield { id: source, kind: 'rejected', reason: `The machines in ${region} cannot be read. ${reason}` };
  }
  yield {
    ...pool,

    details: { is_account: true },
    rejected_replicas: pool.rejected_replicas + unread.length,
    warnings,
  };
}

/** An interval that the user gave to a source with no other feed can only be meant for this one. */
function defaultIntervalMs({ feeds }: Settings, { intervalMs, isDefaultInterval }: FeedContext): number {
  const isMeantForIt = !isDefaultInterval && feeds.every((name) => name === 'instances');
  return isMeantForIt ? intervalMs : Math.min(intervalMs, LONGEST_DEFAULT_INTERVAL_MS);
}

function replicaOf(
  machine: Machine,
  api: Omit<MachineApi, 'list'>,
  readStatus: ReadStatus,
  known?: KnownReplica,
): Replica | null {
  const { id, gpu, gpuCount, status, isPreempted = false } = machine;
  if (!id) return null;
  const { verdict, reason } = healthOf(machine, readStatus);
  const isBilledWhileStopped = verdict === 'stopped' && !!api.billedWhileStopped?.includes(status?.toLowerCase() ?? '');
  const isBilled = isBilledWhileStopped || (verdict !== 'stopped' && !isPreempted);
  const price = isBilled ? priceOf(machine, known) : null;

  return {
    replica_id: id,
    kind: 'machine',
    node_id: machine.cloudId ?? id,
    node_hostname: machine.hostname && !spellsPrivateAddress(machine.hostname) ? machine.hostname : null,
    region: machine.region,
    stated_gpu: gpuOfMachine(gpu, gpuCount),
    gpu_count: gpuCount && Math.ceil(gpuCount),
    status,
    status_reason: reason,
    verdict,
    why_unknown: reason ? `A machine's state is unknown, as ${reason}.` : undefined,
    created_at: null,
    stated_provider: machine.cloud ?? api.provider,
    market: machine.market,
    price_per_hour: price,
    currency: machine.currency ?? 'USD',
    is_preempted: isPreempted,
    reports_faults: api.statuses.down !== undefined && !machine.isUnchecked,
    details: {
      instance_type: machine.type,
      ...machine.details,
      ...(price !== null && api.hasListPrices && { is_list_price: true }),
      ...(isBilledWhileStopped && { is_billed_while_stopped: true }),
    },
    gauges: null,
  };
}

function healthOf({ status, objection, isPreempted }: Machine, readStatus: ReadStatus) {
  if (isPreempted) return { verdict: 'down' as const, reason: 'preempted' };
  const verdict = readStatus(status);
  if (verdict === 'up' && objection) return objection;
  // A machine that boots again was most likely restarted by its owner, so it is never down for being slow to start.
  return { verdict: verdict === 'not_ready' ? ('starting' as const) : verdict, reason: null };
}

function priceOf({ pricePerHour, type, market }: Machine, known: KnownReplica | undefined): number | null {
  if (pricePerHour !== LOOKUP_FAILED) return pricePerHour;
  const isSameMachine = known?.details.instance_type === type && known.market === market;
  return isSameMachine ? (known.price_per_hour ?? null) : null;
}

/** Clouds name a machine after its address, as in `ip-10-0-3-7`. */
const PRIVATE_ADDRESS = /(?<!\d)(10[.-]\d+|192[.-]168|172[.-](1[6-9]|2\d|3[01]))[.-]\d+[.-]\d+/;

const spellsPrivateAddress = (name: string): boolean => isIP(name) !== 0 || PRIVATE_ADDRESS.test(name);
