/** The gauges of /metrics/ledger. */
import type { Exposition, Labels } from './exposition.ts';

const FEED = ['source', 'feed'] as const;
const SERIES = ['gpu', 'market'] as const;
const CLUSTER = ['source', 'cluster', 'cluster_id'] as const;
const RENTAL = [...CLUSTER, 'provider', 'contract', 'gpu'] as const;

export const GAUGES = {
  feed_fresh: { labels: FEED, help: '1 while a feed is fresh. What a stale feed had said is unknown.' },
  feed_last_success_timestamp_seconds: { labels: FEED, help: "The time of a feed's last snapshot." },
  best_price_per_gpu_hour: {
    labels: [...SERIES, 'currency', 'data_credit'],
    help: 'The lowest price of a GPU that is in stock or has a list price. One with no rate keeps its own currency.',
  },
  best_offer_info: {
    labels: [...SERIES, 'currency', 'provider', 'source', 'region'],
    help: 'Who has the lowest price, and where.',
  },
  offers_in_stock: { labels: SERIES, help: 'Offers of a GPU that are in stock. It is sold out at 0.' },
  cluster_state: {
    labels: [...CLUSTER, 'state'],
    help: "1 for a cluster's state, which is unknown once it has gone stale.",
  },
  replicas: {
    labels: [...CLUSTER, 'state'],
    help: "A cluster's replicas in each state. Those that are preempted are not counted as down.",
  },
  replicas_wanted: { labels: CLUSTER, help: 'The replicas that a cluster should have.' },
  replicas_missing: { labels: CLUSTER, help: 'The wanted replicas that a cluster has lost from its list.' },
  up_gpus: {
    labels: [...CLUSTER, 'use'],
    help: 'The GPUs of the replicas that are up, by whether their use is used, idle or unknown.',
  },
  replica_down_since_timestamp_seconds: {
    labels: [...CLUSTER, 'replica_id', 'node'],
    help: 'When the outage of a replica that is down began.',
  },
  cost_per_hour: { labels: [...RENTAL, 'currency'], help: 'What the rented replicas that have a price cost now.' },
  rented_gpus: { labels: RENTAL, help: 'The GPUs that are rented now.' },
  unpriced_gpus: {
    labels: [...RENTAL, 'no_rate_for'],
    help: 'Rented GPUs that the cost leaves out, as they have no price or no rate.',
  },
  unobserved_gpus: { labels: RENTAL, help: 'Rented GPUs that the cost includes although their state is unknown.' },
  uncounted_replicas: { labels: RENTAL, help: 'Rented replicas whose number of GPUs is not known.' },
} as const;

type GaugeName = keyof typeof GAUGES;

interface DeclaredGauge<Name extends GaugeName> {
  add(labels: Record<(typeof GAUGES)[Name]['labels'][number], Labels[string]>, value: number | null): void;
}

/** Adds a gauge to a scrape. The compiler checks that each of its series has the labels that are declared above. */
export function gauge<Name extends GaugeName>(metrics: Exposition, name: Name): DeclaredGauge<Name> {
  return metrics.gauge(name, GAUGES[name].help);
}
