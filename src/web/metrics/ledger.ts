/** What the ledger knows now, as the gauges of /metrics/ledger. Each value is a column of the public SQL. */
import { sql } from 'drizzle-orm';
import type { Reading } from '../../database/reading.ts';
import { REPLICA_STATES } from '../../model/cluster.ts';
import { SECOND_MS } from '../../model/duration.ts';
import { groupBy } from '../../model/groups.ts';
import { contractsJson } from '../../queries/contracts.ts';
import { feedStatus } from '../../queries/feeds.ts';
import { sourceTest } from '../../queries/names.ts';
import { argumentsOf, type Relation, type Row, relation, select } from '../../queries/select.ts';
import { inputFrom, readScope, refuseUnknownFlags } from '../../questions/ask.ts';
import { CURRENCY_FLAGS, filterFlags } from '../../questions/flags.ts';
import type { QuestionSettings, ScopeWithSettings } from '../../questions/question.ts';
import { FILTERS } from '../../settings/filters.ts';
import { Exposition } from './exposition.ts';
import { gauge } from './gauges.ts';

const FLAGS = { ...filterFlags(FILTERS), ...CURRENCY_FLAGS };
const COUNTED_STATES = [...REPLICA_STATES, 'preempted'] as const;

/** A window that begins and ends now needs no history to be read. */
const argumentsForNow = (scope: ScopeWithSettings) => ({
  ...argumentsOf(scope),
  since: sql`now()`,
  until: sql`now()`,
  at: sql`now()`,
  contracts: contractsJson(scope.settings.contracts),
});

/** Rows are streamed, so that a ledger which is past the limits takes no more memory than one that reaches them. */
const rowsNow = <Name extends Relation>(scope: ScopeWithSettings, name: Name, rest = sql``) =>
  scope.db.stream<Row<Name>>(sql`select * from ${relation<Relation>(name, argumentsForNow(scope))} ${rest}`);

const secondsOf = (time: Date | null) => time && +time / SECOND_MS;

async function addFeeds(metrics: Exposition, { db, filters }: ScopeWithSettings): Promise<void> {
  const fresh = gauge(metrics, 'feed_fresh');
  const lastSuccess = gauge(metrics, 'feed_last_success_timestamp_seconds');
  const isWanted = await sourceTest(db, filters);
  const feeds = (await feedStatus(db)).filter(isWanted).sort((a, b) => Number(a.is_fresh) - Number(b.is_fresh));
  for (const { source, feed, is_fresh, last_success_at } of feeds) {
    fresh.add({ source, feed }, Number(is_fresh));
    lastSuccess.add({ source, feed }, secondsOf(last_success_at));
  }
}

async function addPrices(metrics: Exposition, scope: ScopeWithSettings): Promise<void> {
  const price = gauge(metrics, 'best_price_per_gpu_hour');
  const offer = gauge(metrics, 'best_offer_info');
  const credits = groupBy(await select(scope.db, 'data_credits', argumentsForNow(scope)), (row) => row.source);

  for await (const row of rowsNow(scope, 'best_prices', sql`where rank = 1`)) {
    // While a cheaper offer is stale, the best price is not known.
    if (row.is_observed === false) continue;
    const { gpu, market, ranked_currency, provider, source, region } = row;
    const series = { gpu, market, currency: ranked_currency };
    const data_credit = credits
      .get(source ?? '')
      ?.map(({ credit }) => credit)
      .join('; ');
    price.add({ ...series, data_credit }, row.ranked_price);
    offer.add({ ...series, provider, source, region }, 1);
  }
}

async function addStock(metrics: Exposition, scope: ScopeWithSettings): Promise<void> {
  const inStock = gauge(metrics, 'offers_in_stock');
  for await (const { gpu, market, offers } of rowsNow(scope, 'stock_at')) inStock.add({ gpu, market }, offers);
}

async function addClusters(metrics: Exposition, scope: ScopeWithSettings): Promise<void> {
  const clusterState = gauge(metrics, 'cluster_state');
  const replicas = gauge(metrics, 'replicas');
  const wanted = gauge(metrics, 'replicas_wanted');
  const missing = gauge(metrics, 'replicas_missing');
  const gpus = gauge(metrics, 'up_gpus');

  for await (const row of rowsNow(scope, 'fleet_summary')) {
    const labels = { source: row.source, cluster: row.cluster, cluster_id: row.cluster_id };
    clusterState.add({ ...labels, state: row.state }, 1);
    for (const state of COUNTED_STATES) replicas.add({ ...labels, state }, row[`replicas_${state}`]);
    wanted.add(labels, row.replicas_wanted);
    missing.add(labels, row.replicas_missing);
    gpus.add({ ...labels, use: 'used' }, row.used_gpus);
    gpus.add({ ...labels, use: 'idle' }, row.idle_gpus);
    gpus.add({ ...labels, use: 'unknown' }, row.unknown_use_gpus);
  }
}

/** Only these replicas have series of their own, as machines that come and go would fill Prometheus with dead ones. */
async function addDownReplicas(metrics: Exposition, scope: ScopeWithSettings): Promise<void> {
  const downSince = gauge(metrics, 'replica_down_since_timestamp_seconds');
  for await (const row of rowsNow(scope, 'fleet_at', sql`where state = 'down' and not is_preempted`)) {
    const { source, cluster, cluster_id, replica_id } = row;
    const node = row.node_hostname ?? row.node_id;
    downSince.add({ source, cluster, cluster_id, replica_id, node }, secondsOf(row.state_since));
  }
}

async function addCosts(metrics: Exposition, scope: ScopeWithSettings): Promise<void> {
  const cost = gauge(metrics, 'cost_per_hour');
  const rented = gauge(metrics, 'rented_gpus');
  const unpriced = gauge(metrics, 'unpriced_gpus');
  const unobserved = gauge(metrics, 'unobserved_gpus');
  const uncounted = gauge(metrics, 'uncounted_replicas');

  for await (const row of rowsNow(scope, 'hourly_costs')) {
    const { source, cluster, cluster_id, provider, contract, gpu, currency } = row;
    const labels = { source, cluster, cluster_id, provider, contract, gpu };
    cost.add({ ...labels, currency }, row.cost_per_hour);
    rented.add(labels, row.gpus);
    unpriced.add({ ...labels, no_rate_for: row.unconverted_currencies.join() }, row.unpriced_gpus);
    unobserved.add(labels, row.unobserved_gpus);
    uncounted.add(labels, row.uncounted_replicas);
  }
}

/** The query may have the shared filters and a currency. */
export async function ledgerMetrics(db: Reading, query: URLSearchParams, settings: QuestionSettings): Promise<string> {
  const input = inputFrom(query, FLAGS);
  refuseUnknownFlags(FLAGS, input);
  const scope = await readScope(db, FLAGS, input, [], settings);
  const metrics = new Exposition();
  for (const add of [addFeeds, addPrices, addStock, addClusters, addDownReplicas, addCosts]) await add(metrics, scope);
  return metrics.text();
}
