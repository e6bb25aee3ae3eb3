/** Gives the demo its past, by taking simulated answers through the real collectors and the real ledger. */
import { sql } from 'drizzle-orm';
import { migrate } from '../app/migrate.ts';
import { translateCluster as translateAionCluster } from '../collectors/aion/translate.ts';
import type { OfferFeed } from '../collectors/collector.ts';
import { gpuOf } from '../collectors/openrelay/cluster-gpus.ts';
import { translateCluster as translateOpenRelayCluster } from '../collectors/openrelay/translate.ts';
import { translateOffer } from '../collectors/prime/translate.ts';
import { readClock } from '../database/clock.ts';
import type { Database } from '../database/connect.ts';
import { schemaState } from '../database/migration/state.ts';
import { clusterHistoryLoader } from '../ledger/cluster-history.ts';
import { storeContracts } from '../ledger/contracts.ts';
import { analyzeLedger } from '../ledger/derived.ts';
import { feedIdentityOf, startFeed } from '../ledger/feeds.ts';
import type { LoadHistory } from '../ledger/history.ts';
import { loadOfferHistory } from '../ledger/offer-history.ts';
import { recordFailure } from '../ledger/polls.ts';
import { loadRateHistory } from '../ledger/rate-history.ts';
import { Recorder } from '../ledger/recorder.ts';
import type { Cluster } from '../model/cluster.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../model/duration.ts';
import { PollError, UsageError } from '../model/errors.ts';
import { addOffer, type Offer } from '../model/offer.ts';
import { DEMO_PREFIX, isRejection, type Reading } from '../model/snapshot.ts';
import { statusReader } from '../model/statuses.ts';
import { type Fields, fields } from '../model/values.ts';
import { gatherClusters, gatherOffers, gatherRates } from '../polling/read.ts';
import { contractsJson } from '../queries/contracts.ts';
import { chance } from './chance.ts';
import { FLEETS } from './collectors.ts';
import { servingAt, TRAINING, trainingAt } from './fleet.ts';
import { marketAt } from './market.ts';
import { demoSettings } from './settings.ts';
import { ratesAt, VENDORS, vendorOffersAt } from './vendors.ts';

const HISTORY_MS = 30 * DAY_MS;
const NEVER_LIVE = Number.POSITIVE_INFINITY;
const STALE_AFTER_MS = 30 * MINUTE_MS;
/** The worker was off for nine hours, this long before the demo was first started. */
const GAP = { endsAgoMs: 4.5 * DAY_MS, lengthMs: 9 * HOUR_MS };

/** One source's key had expired for a day, which ended this long before the demo was first started. */
const FAILURE = { type: 'direct', endsAgoMs: 2 * DAY_MS, lengthMs: DAY_MS };
const REFUSAL = new PollError('auth', 'The simulated API answered 401, as its key had expired.');

/** Migrates the demo's database, and fills in the time since each feed's last snapshot unless it is fresh. */
export async function prepareDemo(db: Database): Promise<void> {
  if ((await schemaState(db)) !== 'absent') await refuseRealLedger(db);
  await migrate(db);
  await storeContracts(db, contractsJson(demoSettings().contracts));
  const now = +(await readClock(db));
  let wasEmpty = false;

  async function catchUp<Item>(
    feedId: number,
    load: LoadHistory<Item>,
    readAt: (timeMs: number) => Promise<Reading<Item>>,
    { hasFailure = false, changesByTheHour = false } = {},
  ) {
    const recorder = await Recorder.open(db, feedId, load);
    const last = recorder.feed.last_snapshot_at;
    wasEmpty ||= !last;
    if (last && now - +last < MINUTE_MS) return;
    const times = [...pollTimes(last ? +last : null, now)];
    const runs = changesByTheHour ? runsOfOneHour(times) : times.map((timeMs) => ({ timeMs, lastMs: timeMs }));
    for (const { timeMs, lastMs } of runs) {
      const at = new Date(timeMs);
      const finishedAt = new Date(timeMs + 150 + 400 * chance(feedId, timeMs) ** 3);
      const sinceFailureMs = timeMs - (now - FAILURE.endsAgoMs - FAILURE.lengthMs);
      if (hasFailure && !last && sinceFailureMs >= 0 && sinceFailureMs < FAILURE.lengthMs) {
        await recordFailure(db, { feed_id: feedId, started_at: at, finished_at: finishedAt, requests: 1 }, REFUSAL);
        continue;
      }
      recorder.add({
        ...(await readAt(timeMs)),
        at,
        finishedAt,
        staleAfterMs: lastMs - timeMs + STALE_AFTER_MS,
        absence: 'gone',
        requests: 0,
      });
    }
    await recorder.save();
  }

  for (const source of demoSettings().sources) {
    for (const feed of source.feeds) {
      const feedId = await startFeed(db, feedIdentityOf(source, feed));
      const vendor = VENDORS[source.type];
      const fleet = FLEETS[source.type];
      if (vendor) {
        const readAt = (timeMs: number) => gatherOffers(vendorOffersAt(vendor, timeMs));
        await catchUp(feedId, loadOfferHistory, readAt, { hasFailure: source.type === FAILURE.type });
      } else if (feed.kind === 'offers') {
        await catchUp(feedId, loadOfferHistory, primeReader(feed));
      } else if (feed.kind === 'rates') {
        await catchUp(feedId, loadRateHistory, (timeMs) => gatherRates(ratesAt(timeMs)), { changesByTheHour: true });
      } else if (fleet) {
        const readAt = (timeMs: number) => gatherClusters(fleet.clustersAt(source.name, timeMs));
        await catchUp(feedId, clusterHistoryLoader(feed.startupGraceMs), readAt, { changesByTheHour: true });
      } else {
        await catchUp(feedId, clusterHistoryLoader(feed.startupGraceMs), apiClusterReader(source.type));
      }
    }
  }
  if (wasEmpty) await analyzeLedger(db);
}

async function refuseRealLedger(db: Database): Promise<void> {
  const [real] = await db.execute<{ source: string }>(sql`
    select source from gpuledger.feeds where origin = 'import' or not starts_with(source, ${DEMO_PREFIX})`);
  if (real)
    throw new UsageError(
      `The demo's database holds the real source "${real.source}". Give the demo an empty database.`,
    );
}

/** Yields a time every 10 to 20 minutes, which keeps the start quick, and lastly now. */
function* pollTimes(lastMs: number | null, nowMs: number): Iterable<number> {
  const gapEndMs = lastMs === null ? nowMs - GAP.endsAgoMs : 0;
  let timeMs = Math.max(nowMs - HISTORY_MS, (lastMs ?? 0) + SECOND_MS);
  for (; timeMs < nowMs; timeMs += Math.round((10 + 10 * chance(timeMs)) * MINUTE_MS)) {
    if (timeMs < gapEndMs - GAP.lengthMs || timeMs >= gapEndMs) yield timeMs;
  }
  yield nowMs;
}

/**
 * Where the simulation changes only on the hour, the polls of one hour find the same. One snapshot then stands for them
 * all, which keeps the start quick. The poll of now is always made.
 */
function runsOfOneHour(times: number[]): { timeMs: number; lastMs: number }[] {
  const hourOf = (timeMs: number) => Math.floor(timeMs / HOUR_MS);
  const runs: { timeMs: number; lastMs: number }[] = [];
  for (const timeMs of times) {
    const run = runs.at(-1);
    if (run && hourOf(run.timeMs) === hourOf(timeMs) && timeMs !== times.at(-1)) run.lastMs = timeMs;
    else runs.push({ timeMs, lastMs: timeMs });
  }
  return runs;
}

/** Translates each item once, rather than in each of thousands of polls. */
function primeReader(feed: OfferFeed): (timeMs: number) => Promise<Reading<Offer>> {
  const isMultiNode = feed.name !== 'gpus';
  const translated = new WeakMap<Fields, ReturnType<typeof translateOffer>>();
  return async (timeMs) => {
    const items = new Map<string, Offer>();
    for (const item of marketAt(timeMs, NEVER_LIVE)[isMultiNode ? 'multiNode' : 'singleNode']) {
      const offer = translated.get(item) ?? translateOffer(item, isMultiNode);
      translated.set(item, offer);
      if (!isRejection(offer)) addOffer(items, offer);
    }
    return { items, rejected: [] };
  };
}

function apiClusterReader(type: string): (timeMs: number) => Promise<Reading<Cluster>> {
  const readStatus = statusReader();
  return async (timeMs) => {
    const clusters =
      type === 'aion'
        ? [translateAionCluster(TRAINING, { cluster: trainingAt(timeMs) }, undefined, readStatus)]
        : servingAt(timeMs, NEVER_LIVE).map((body) =>
            translateOpenRelayCluster(
              String(body.id),
              body,
              gpuOf(fields(body.gpuModel)),
              readStatus,
              new Date(timeMs),
            ),
          );
    return { items: new Map(clusters.map((cluster) => [cluster.cluster_id, cluster])), rejected: [] };
  };
}
