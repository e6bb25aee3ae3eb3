/** What the ledger knows now, as the gauges of /metrics/ledger. Each value is a column of the public SQL. */
import { sql } from 'drizzle-orm';
import type { Reading } from '../../database/reading.ts';
import { REPLICA_STATES } from '../../model/cluster.ts';
import { SECOND_MS } from '../../model/duration.ts';
import { groupBy } from '../../model/groups.ts';
import { feedStatus } from '../../queries/feeds.ts';
import { sourceTest } from '../../queries/names.ts';
import { argumentsOf, type Relation, type Row, relation, type Scope, select } from '../../queries/select.ts';
import { inputFrom, readScope, refuseUnknownFlags } from '../../questions/ask.ts';
import { CURRENCY_FLAGS, filterFlags } from '../../questions/flags.ts';
import type { QuestionSettings } from '../../questions/question.ts';
import { FILTERS } from '../../settings/filters.ts';
import { Exposition } from './exposition.ts';

const FLAGS = { ...filterFlags(FILTERS), ...CURRENCY_FLAGS };

/** A window that begins and ends now needs no history to be read. */
const argumentsForNow = (scope: Scope) => ({
  ...argumentsOf(scope),
  since: sql`now()`,
  until: sql`now()`,
  at: sql`now()`,
});

/** Rows are streamed, so that a ledger which is past the limits takes no more memory than one that reaches them. */
const rowsNow = <Name extends Relation>(scope: Scope, name: Name, rest = sql``) =>
  scope.db.stream<Row<Name>>(sql`select * from ${relation<Relation>(name, argumentsForNow(scope))} ${rest}`);

const secondsOf = (time: Date | null) => time && +time / SECOND_MS;

async function addFeeds(metrics: Exposition, { db, filters }: Scope): Promise<void> {
  const fresh = metrics.gauge('feed_fresh', '1 while a feed is fresh. What a stale feed had said is unknown.');
  const lastSuccess = metrics.gauge('feed_last_success_timestamp_seconds', "The time of a feed's last snapshot.");
  const isWanted = await sourceTest(db, filters);
  const feeds = (await feedStatus(db)).filter(isWanted).sort((a, b) => Number(a.is_fresh) - Number(b.is_fresh));
  for (const { source, feed, is_fresh, last_success_at } of feeds) {
    fresh.add({ source, feed }, Number(is_fresh));
    lastSuccess.add({ source, feed }, secondsOf(last_success_at));
  }
}

async function addPrices(metrics: Exposition, scope: Scope): Promise<void> {
  const price = metrics.gauge(
    'best_price_per_gpu_hour',
    'The lowest price of a GPU that is in stock or has a list price.',
  );
  const offer = metrics.gauge('best_offer_info', 'Who has the lowest price, and where.');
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

async function addStock(metrics: Exposition, scope: Scope): Promise<void> {
  const inStock = metrics.gauge('offers_in_stock', 'Offers of a GPU that are in stock. It is sold out at 0.');
  for await (const { gpu, market, offers } of rowsNow(scope, 'stock_at')) inStock.add({ gpu, market }, offers);
}

async function addClusters(metrics: Exposition, scope: Scope): Promise<void> {
  const clusterState = metrics.gauge(
    'cluster_state',
    "1 for a cluster's state, which is unknown once it has gone stale.",
  );
  const replicas = metrics.gauge('replicas', "A cluster's replicas in each state.");
  const wanted = metrics.gauge('replicas_wanted', 'The replicas that a cluster should have.');
  const missing = metrics.gauge('replicas_missing', 'The wanted replicas that a cluster has lost from its list.');

  for await (const row of rowsNow(scope, 'fleet_summary')) {
    const labels = { source: row.source, cluster: row.cluster, cluster_id: row.cluster_id };
    clusterState.add({ ...labels, state: row.state }, 1);
    for (const state of REPLICA_STATES) replicas.add({ ...labels, state }, row[`replicas_${state}`]);
    wanted.add(labels, row.replicas_wanted);
    missing.add(labels, row.replicas_missing);
  }
}

/** Only these replicas have series of their own, as machines that come and go would fill Prometheus with dead ones. */
async function addDownReplicas(metrics: Exposition, scope: Scope): Promise<void> {
  const downSince = metrics.gauge(
    'replica_down_since_timestamp_seconds',
    'When the outage of a replica that is down began.',
  );
  for await (const row of rowsNow(scope, 'fleet_at', sql`where state = 'down'`)) {
    const { source, cluster, cluster_id, replica_id } = row;
    const node = row.node_hostname ?? row.node_id;
    const labels = { source, cluster, cluster_id, replica_id, node, is_preempted: String(row.is_preempted) };
    downSince.add(labels, secondsOf(row.state_since));
  }
}

/** The query may have the shared filters and a currency. */
export async function ledgerMetrics(db: Reading, query: URLSearchParams, settings: QuestionSettings): Promise<string> {
  const input = inputFrom(query, FLAGS);
  refuseUnknownFlags(FLAGS, input);
  const scope = await readScope(db, FLAGS, input, [], settings);
  const metrics = new Exposition();
  for (const add of [addFeeds, addPrices, addStock, addClusters, addDownReplicas]) await add(metrics, scope);
  return metrics.text();
}
