/** Reads a feed once and turns its answer into rows, with no database. */
import type { Feed } from '../collectors/collector.ts';
import { type Source, timedFor } from '../collectors/source.ts';
import { PollClient } from '../http/client.ts';
import type { Http } from '../http/http.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { type Cluster, type Replica, rentalOf, useOf } from '../model/cluster.ts';
import type { PollError } from '../model/errors.ts';
import { isListMarket, type Offer, SOLD_OUT } from '../model/offer.ts';
import type { Rate } from '../model/rate.ts';
import type { Rejection } from '../model/snapshot.ts';
import { decideCluster, decideReplica, hasReason, stateInCluster } from '../model/states.ts';
import { amount } from '../model/values.ts';
import { failIfDatedAhead, outdatedWarnings } from './dated.ts';
import { asPollError, startDeadline } from './deadline.ts';
import { CLUSTER_READER, OFFER_READER, RATE_READER, type Reader, type Yielded } from './read.ts';
import { clusterWarnings, gpuWarnings } from './warnings.ts';

export type OfferRow = ReturnType<typeof offerRow>;
export type ReplicaRow = ReturnType<typeof replicaRows>[number];

export interface DryRun {
  offers: OfferRow[];
  replicas: ReplicaRow[];
  rates: Rate[];
  rejected: Rejection[];
  warnings: string[];
  /** The words that the data's licence asks for. */
  credit?: string;
  /** The date in the data, if the list is only as fresh as that. */
  answerDate?: Date;
  /** Why a real poll would have failed. */
  error?: PollError;
}

const NOTHING: DryRun = { offers: [], replicas: [], rates: [], rejected: [], warnings: [] };

export async function dryRun(source: Source, feed: Feed, catalogue: Catalogue, stop: AbortSignal): Promise<DryRun> {
  using deadline = startDeadline(timedFor(source, feed), stop);
  const http = new PollClient(source.endpoint, deadline.signal, deadline.durationMs);
  try {
    const run = await readRows(feed, http, catalogue, source.name);
    const now = new Date();
    failIfDatedAhead(run.answerDate, now);
    const warnings = [...outdatedWarnings(run.answerDate, now, source.staleAfterMs), ...run.warnings];
    return { ...run, warnings, credit: feed.credit };
  } catch (error) {
    return { ...NOTHING, error: asPollError(error, deadline) };
  }
}

async function readRows(feed: Feed, http: Http, catalogue: Catalogue, source: string): Promise<DryRun> {
  const context = { http, lastKnown: async () => [] };
  if (feed.kind === 'rates') {
    const { items, rejected } = await readChecked(RATE_READER, feed.read(context));
    return { ...NOTHING, rates: items, rejected };
  }
  if (feed.kind === 'offers') {
    const { items, rejected, answerDate } = await readChecked(OFFER_READER, feed.read(context));
    const offers = items.map((offer) => offerRow(offer, catalogue));
    return { ...NOTHING, offers, rejected, answerDate, warnings: gpuWarnings(items, catalogue) };
  }
  const { items, rejected, answerDate } = await readChecked(CLUSTER_READER, feed.read(context));
  const replicas = items.flatMap((cluster) => replicaRows(cluster, feed.startupGraceMs, catalogue));
  return {
    ...NOTHING,
    replicas,
    rejected,
    answerDate,
    warnings: [...new Set(clusterWarnings(items, catalogue, source))],
  };
}

async function readChecked<Item>(reader: Reader<Item>, yielded: Yielded<Item>) {
  const reading = await reader.gather(yielded);
  reader.check(reading);
  return { ...reading, items: [...reading.items.values()] };
}

/** Tells whether a feed's first poll would have been ok, as it is beside a product that is not known. */
export function wouldBeOk({ offers, rejected, error }: DryRun): boolean {
  return !error && rejected.every(({ id, isExpected }) => isExpected || (offers.length > 0 && id !== null));
}

export const rowsOf = ({ offers, replicas, rates }: DryRun) => [...offers, ...replicas, ...rates];

/** The columns are those of `offers_now`, with the identity in place of the ids that only a ledger can give. */
export function offerRow(offer: Offer, catalogue: Catalogue) {
  const { identity, stated_provider, stated_gpu, terms, ...columns } = offer;
  const { price_per_hour, gpu_count } = offer;
  const details: unknown = JSON.parse(terms.details);
  return {
    provider: stated_provider && catalogue.provider(stated_provider),
    ...(stated_gpu
      ? catalogue.gpu(stated_gpu)
      : { gpu: null, gpu_model: null, gpu_memory_gb: null, form_factor: null }),
    gpu_name: stated_gpu?.name ?? null,
    ...columns,
    price_per_gpu_hour: price_per_hour && gpu_count ? amount(price_per_hour / gpu_count) : null,
    ...(isListMarket(offer.market) ? { stock: null, in_stock: null } : { in_stock: offer.stock !== SOLD_OUT }),
    ...terms,
    details,
    identity,
  };
}

/** The states are those of a first poll. A cluster that lists no replica has one row. */
export function replicaRows(cluster: Cluster, startupGraceMs: number, catalogue: Catalogue) {
  const now = new Date();
  const stateOf = ({ verdict, created_at }: Replica) => {
    const report = { verdict, created_at, clusterVerdict: cluster.verdict, restartedAt: null };
    return decideReplica(report, undefined, now, startupGraceMs).state;
  };
  const states = cluster.replicas?.map((each) =>
    stateInCluster({ ...each, state: stateOf(each) }, cluster.may_autoscale),
  );
  const { state: cluster_state } = decideCluster(cluster, states ?? null, undefined, now);
  return (cluster.replicas?.length ? cluster.replicas : [null]).map((replica) => {
    const { stated_gpu, status, status_reason, details } = replica ?? cluster;
    const state = replica && stateOf(replica);
    const { stated_provider, ...rental } = rentalOf(replica ?? {});
    return {
      cluster_id: cluster.cluster_id,
      cluster: cluster.cluster,
      cluster_state,
      replicas_wanted: cluster.replicas_wanted,
      replica_id: replica?.replica_id ?? null,
      kind: replica?.kind ?? null,
      node_id: replica?.node_id ?? null,
      node_hostname: replica?.node_hostname ?? null,
      region: replica?.region ?? null,
      gpu: stated_gpu && catalogue.gpu(stated_gpu).gpu,
      gpu_name: stated_gpu?.name ?? null,
      gpu_count: replica?.gpu_count ?? null,
      state,
      status,
      status_reason: hasReason(state ?? 'down') ? status_reason : null,
      details,
      provider: stated_provider && catalogue.provider(stated_provider),
      ...rental,
      ...useOf(replica ?? {}),
      failed_health_checks: replica?.gauges?.failed_health_checks ?? null,
      disk_used_bytes: replica?.gauges?.disk_used_bytes ?? null,
      disk_total_bytes: replica?.gauges?.disk_total_bytes ?? null,
    };
  });
}
