/**
 * A field that has a column's name needs no entry in a mapping, so no expression misses it when an API renames it. Its
 * column's default would then pass for data: eight GPUs would be one, and euros would be dollars.
 */
import { BUILT_IN_CATALOGUE } from '../model/catalogue/catalogue.ts';
import type { Cluster, KnownReplica, Replica } from '../model/cluster.ts';
import { PollError } from '../model/errors.ts';
import type { Offer } from '../model/offer.ts';
import type { Cells } from './cells/cells.ts';
import { GPU_NAMES, PRICES } from './columns.ts';

/** For each column, this tells whether an offer has another value than the default. */
const IS_STATED: Record<string, (offer: Offer) => boolean> = {
  provider: ({ stated_provider }) => stated_provider !== null,
  cloud_id: ({ cloud_id }) => cloud_id !== null,
  region: ({ region }) => region !== null,
  data_center: ({ data_center }) => data_center !== null,
  country: ({ country }) => country !== null,
  market: ({ market }) => market !== 'on_demand' && market !== 'list',
  currency: ({ currency }) => currency !== 'USD',
  gpu_count: ({ gpu_count, stated_gpu }) => gpu_count !== 1 && !BUILT_IN_CATALOGUE.countIn(stated_gpu?.name ?? ''),
};

/** Throws if the stored offers have a column that nothing fills any more. */
export function failIfOffersLostField(cells: Cells, offers: Offer[], known: Offer[]): void {
  if (offers.length === 0) return;
  for (const [column, isStated] of Object.entries(IS_STATED)) {
    if (!cells.has(column) && !offers.some(isStated) && known.some(isStated)) throw lostField(column);
  }
}

/** Each of these facts of a replica is filled by any of its columns. */
const REPLICA_FACTS: { columns: string[]; isStated(replica: Partial<Replica>): boolean }[] = [
  { columns: GPU_NAMES, isStated: ({ stated_gpu }) => Boolean(stated_gpu) },
  { columns: ['gpu_count'], isStated: ({ gpu_count }) => Boolean(gpu_count) },
  { columns: ['provider'], isStated: ({ stated_provider }) => Boolean(stated_provider) },
  { columns: ['market'], isStated: ({ market }) => Boolean(market) },
  { columns: PRICES, isStated: ({ price_per_hour }) => Boolean(price_per_hour) },
  { columns: ['currency'], isStated: ({ currency }) => Boolean(currency) && currency !== 'USD' },
];

/**
 * Throws if a replica has lost a fact whose column nothing fills any more. Only those that are up are judged, as an API
 * may say less of one that has failed, and a poll that failed for that would hide the outage.
 */
export function failIfReplicasLostField(cells: Cells, clusters: Cluster[], known: KnownReplica[]): void {
  const storedByKey = new Map(known.map((replica) => [`${replica.cluster_id}\0${replica.replica_id}`, replica]));
  const pairs = clusters.flatMap(({ cluster_id, replicas }) =>
    (replicas ?? [])
      .filter(({ verdict }) => verdict === 'up')
      .map((listed) => ({ listed, stored: storedByKey.get(`${cluster_id}\0${listed.replica_id}`) })),
  );
  for (const { columns, isStated } of REPLICA_FACTS) {
    if (columns.some((column) => cells.has(column))) continue;
    if (pairs.some(({ listed, stored }) => stored && isStated(stored) && !isStated(listed)))
      throw lostField(columns[0] ?? '');
  }
}

function lostField(column: string): PollError {
  return new PollError(
    'bad_response',
    `No item has the field "${column}", which earlier polls had. If it has a new name, put that in map. ` +
      `If it may be absent, map ${column} to "$exists(${column}) ? ${column}".`,
  );
}
