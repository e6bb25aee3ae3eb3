/** A pool of nodes, and the sources that describe it. Times are hours of November 2026, and all of it is made up. */
import { nodePool } from '../../src/collectors/clusters.ts';
import { FOR_EVER, hour } from './claims.ts';
import { replica } from './items.ts';
import { feedOf } from './ledger.ts';

export const node = (name, more = {}) =>
  replica(name, more.verdict, { kind: 'node', node_id: null, node_hostname: name, ...more });

export const machine = (id, name, price_per_hour, more = {}) =>
  replica(id, more.verdict, {
    kind: 'machine',
    node_id: id,
    node_hostname: name,
    stated_provider: 'lambda',
    market: 'on_demand',
    price_per_hour,
    currency: price_per_hour === null ? null : 'USD',
    created_at: null,
    ...more,
  });

/** Returns the function that records what a source of one cluster listed at an hour. */
export async function sourceOf(ledger, source, { wanted, ...options } = {}) {
  const feed = await feedOf(ledger, 'clusters', { source, ...FOR_EVER, ...options });
  const list = (hours, replicas, more) => feed.record(hour(hours), [nodePool(source, replicas, wanted)], more);
  return Object.assign(list, { feed });
}

/** Returns a query's rows as lists of values. */
export const tableOf = async (ledger, query, ...parameters) =>
  (await ledger.rows(query, ...parameters)).map(Object.values);

/** The SQL for a time as an hour of the month. */
export const asHour = (column) => `date_part('epoch', ${column} - '2026-11-01Z') / 3600 as ${column}`;
