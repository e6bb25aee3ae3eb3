import type { Cluster, KnownReplica } from '../../model/cluster.ts';
import { HOUR_MS } from '../../model/duration.ts';
import { PollError } from '../../model/errors.ts';
import type { Rejection } from '../../model/snapshot.ts';
import {
  defineCollector,
  type FeedContext,
  type PastContext,
  type PastSnapshot,
  type ReadContext,
} from '../collector.ts';
import { lowerCased } from '../headers.ts';
import { isTooMuch, PrometheusApi, type Steps } from './api.ts';
import { type Answers, askAll, hostsAt } from './hosts.ts';
import { lookBack } from './look-back.ts';
import { memoriesOf } from './memory.ts';
import { Queries } from './queries.ts';
import { type PrometheusSettings, prometheusSettings, STEP_MS } from './settings.ts';
import { NAMELESS, showsAnyGpu, translateSnapshot } from './translate.ts';

/** With 72 steps, one answer can hold about 6,000 hosts. */
const SLICE_MS = 6 * HOUR_MS;
/** A poll may take half of `stale_after`, and the first one spends this share of `stale_after` on looking back. */
const LOOK_BACK_SHARE = 0.15;

const NO_GPU =
  "Prometheus has no GPU from dcgm-exporter or AMD's exporter, so the hosts' states are not known. " +
  'Check selector, any tenant in headers, and that the exporter is being scraped.';

export const prometheus = defineCollector({
  title: 'Prometheus',
  defaults: { interval: '1m', requestsPerSecond: 50 },
  auth: { kind: 'key', needs: 'the right to query metrics', isOptional: true },
  settings: prometheusSettings,
  feeds(settings, source) {
    const { selector, host_label, backfill } = settings;
    return [
      {
        kind: 'clusters',
        name: 'nodes',
        scope: { selector, host_label },
        // A host has no series until it has started, so none is ever waited for.
        startupGraceMs: 0,
        maySlip: false,
        read: (context) => readNow(context, settings, source),
        past: { reachMs: backfill, sliceMs: SLICE_MS, read: (context) => readPast(context, settings, source) },
      },
    ];
  },
});

async function* readNow(
  { http, lastKnown }: ReadContext<KnownReplica>,
  settings: PrometheusSettings,
  { name, intervalMs, staleAfterMs }: FeedContext,
): AsyncIterable<Cluster | Rejection> {
  const headers = lowerCased(settings.headers);
  const api = new PrometheusApi(http, { headers });
  const queries = new Queries(settings);
  const timeMs = Date.now() - settings.delay;
  const windows = { useMs: intervalMs, errorsMs: intervalMs };
  const answers = await askAll((query) => api.instant(query, timeMs), queries, windows);
  const hosts = hostsAt(answers ?? {}, 0, queries.hostLabels);
  if (!showsAnyGpu(hosts)) throw new PollError('bad_response', hosts.has(null) ? NAMELESS : NO_GPU);

  let memories = memoriesOf(await lastKnown());
  if (memories.size === 0) {
    memories = await lookBack(hosts, {
      api: new PrometheusApi(http, { headers, isOptional: true }),
      queries,
      timeMs,
      reachMs: settings.backfill,
      timeLimitMs: LOOK_BACK_SHARE * staleAfterMs,
    });
  }
  yield* translateSnapshot(name, hosts, memories, new Date(timeMs), settings);
}

async function* readPast(
  { http, lastKnown, since, until }: PastContext<KnownReplica>,
  settings: PrometheusSettings,
  { name }: FeedContext,
): AsyncIterable<PastSnapshot<Cluster>> {
  const api = new PrometheusApi(http, { headers: lowerCased(settings.headers) });
  const queries = new Queries(settings);
  const memories = memoriesOf(await lastKnown());
  const startMs = Math.ceil(+since / STEP_MS) * STEP_MS;
  // The first poll has read the time `delay` before it. A later step would know more than that poll, which would undo it.
  const lastMs = +until - Math.max(1, settings.delay);
  const all = { startMs, stepMs: STEP_MS, count: Math.floor((lastMs - startMs) / STEP_MS) + 1 };

  for await (const { steps, answers } of askInParts(api, queries, all)) {
    for (let step = 0; step < steps.count; step++) {
      const hosts = hostsAt(answers, step, queries.hostLabels);
      if (!showsAnyGpu(hosts)) continue;
      const at = new Date(steps.startMs + step * STEP_MS);
      const items = translateSnapshot(name, hosts, memories, at, settings);
      yield { at, items, staleAfterMs: STEP_MS + settings.delay };
    }
  }
}

/** Halves the number of steps in a request for as long as that is too much, for the server's limits or for ours. */
async function* askInParts(
  api: PrometheusApi,
  queries: Queries,
  all: Steps,
): AsyncIterable<{ steps: Steps; answers: Answers }> {
  let stepsAtOnce = all.count;
  for (let done = 0; done < all.count; ) {
    const count = Math.min(stepsAtOnce, all.count - done);
    const steps = { ...all, startMs: all.startMs + done * all.stepMs, count };
    try {
      const answers = await askAll((query) => api.range(query, steps), queries, { errorsMs: all.stepMs });
      if (answers) yield { steps, answers };
      done += count;
    } catch (error) {
      if (count === 1 || !isTooMuch(error)) throw error;
      stepsAtOnce = Math.ceil(count / 2);
    }
  }
}
