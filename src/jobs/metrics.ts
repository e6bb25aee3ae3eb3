import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { PollRow } from '../ledger/recorder.ts';
import { SECOND_MS } from '../model/duration.ts';
import type { ChannelStatus } from '../queries/alerts.ts';
import type { FeedStatus, StaleCluster } from '../queries/feeds.ts';

const BY_FEED = ['source', 'feed'];

/** Counters are this worker's own. Gauges of feeds come from the ledger, so every worker reports the same. */
export class Metrics {
  readonly registry = new Registry();
  readonly #polls = this.#counter('polls_total', 'Polls by this worker.', 'outcome');
  readonly #requests = this.#counter('requests_total', 'HTTP requests to providers, with retries.');
  readonly #rejected = this.#counter('rejected_items_total', 'Items that could not be read.');
  readonly #changes = this.#counter('changes_total', 'Changes written to history.');
  readonly #fresh = this.#gauge('feed_fresh', '1 while a feed is fresh.');
  readonly #staleClusters = this.#gauge('feed_stale_clusters', 'Clusters that could not be read for stale_after.');
  readonly #failures = this.#gauge('feed_consecutive_failures', "Failed polls since a feed's last snapshot.");
  readonly #lastSuccess = this.#gauge('feed_last_success_timestamp_seconds', "The time of a feed's last snapshot.");
  readonly #waiting = this.#gauge('channel_waiting_messages', 'Alerts that a channel has not taken yet.', ['channel']);
  readonly #failing = this.#gauge('channel_failing', '1 while a channel does not take its messages.', ['channel']);
  readonly #healthy = this.#gauge('worker_healthy', '1 while /healthz answers 200.', []);
  readonly #duration = new Histogram({
    name: 'gpuledger_poll_duration_seconds',
    help: 'The time taken to read a feed.',
    labelNames: BY_FEED,
    buckets: [0.1, 0.3, 1, 3, 10, 30, 100],
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  countPoll(source: string, feed: string, poll: PollRow): void {
    const labels = { source, feed };
    this.#polls.inc({ ...labels, outcome: poll.outcome });
    this.#requests.inc(labels, poll.requests);
    this.#rejected.inc(labels, poll.rejected ?? 0);
    this.#changes.inc(labels, poll.changes);
    this.#duration.observe(labels, (+poll.finished_at - +poll.started_at) / SECOND_MS);
  }

  setFeeds(feeds: FeedStatus[], staleClusters: StaleCluster[]): void {
    for (const gauge of [this.#staleClusters, this.#fresh, this.#failures, this.#lastSuccess]) gauge.reset();
    for (const { source, feed, is_fresh, consecutive_failures, last_success_at } of feeds) {
      this.#fresh.set({ source, feed }, Number(is_fresh));
      this.#staleClusters.set({ source, feed }, 0);
      this.#failures.set({ source, feed }, consecutive_failures);
      if (last_success_at) this.#lastSuccess.set({ source, feed }, +last_success_at / SECOND_MS);
    }
    for (const { source, feed } of staleClusters) this.#staleClusters.inc({ source, feed });
  }

  setChannels(channels: ChannelStatus[]): void {
    for (const gauge of [this.#waiting, this.#failing]) gauge.reset();
    for (const { channel, waiting, is_failing } of channels.filter(({ in_service }) => in_service)) {
      this.#waiting.set({ channel }, waiting);
      this.#failing.set({ channel }, Number(is_failing));
    }
  }

  render(isHealthy: boolean): Promise<string> {
    this.#healthy.set(Number(isHealthy));
    return this.registry.metrics();
  }

  #counter(name: string, help: string, ...labels: string[]): Counter {
    return new Counter({
      name: `gpuledger_${name}`,
      help,
      labelNames: [...BY_FEED, ...labels],
      registers: [this.registry],
    });
  }

  #gauge(name: string, help: string, labelNames = BY_FEED): Gauge {
    return new Gauge({ name: `gpuledger_${name}`, help, labelNames, registers: [this.registry] });
  }
}
