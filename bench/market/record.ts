/** Records the simulated market through the code that records a poll, from where each feed's history ends. */
import { chance } from '../../src/demo/chance.ts';
import { startFeed } from '../../src/ledger/feeds.ts';
import { loadOfferHistory } from '../../src/ledger/offer-history.ts';
import { recordFailure } from '../../src/ledger/polls.ts';
import { loadRateHistory } from '../../src/ledger/rate-history.ts';
import { Recorder } from '../../src/ledger/recorder.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { gatherRates } from '../../src/polling/read.ts';
import { pollsOf } from './simulation.ts';
import { feedIdentityOf, SOURCES } from './sources.ts';

const SAVE_SPACING_MS = 6 * HOUR_MS;

async function recordSource(ledger, source, startMs, untilMs) {
  const feed_id = await startFeed(ledger.db, feedIdentityOf(source));
  const recorder = await Recorder.open(ledger.db, feed_id, loadOfferHistory);
  const [lastPollAt] = await ledger.column(
    'select max(started_at) from gpuledger_private.polls where feed_id = $1',
    feed_id,
  );
  let savedMs = +lastPollAt;
  for (const { atMs, finishedMs, requests, items, error } of pollsOf(source, startMs, untilMs)) {
    if (atMs <= +lastPollAt) continue;
    const [at, finishedAt] = [new Date(atMs), new Date(finishedMs)];
    if (error || atMs > savedMs + SAVE_SPACING_MS) {
      await recorder.save();
      savedMs = atMs;
    }
    if (error) await recordFailure(ledger.db, { feed_id, started_at: at, finished_at: finishedAt, requests }, error);
    else
      recorder.add({
        at,
        finishedAt,
        items,
        requests,
        rejected: [],
        staleAfterMs: source.staleAfterMs,
        absence: 'gone',
      });
  }
  await recorder.save();
}

export async function recordMarketOffers(ledger, startMs, untilMs) {
  for (const source of SOURCES) await recordSource(ledger, source, startMs, untilMs);
}

const RATES_INTERVAL_MS = 6 * HOUR_MS;
const PER_EURO = { USD: 1.1, GBP: 0.85, JPY: 165, CHF: 0.95, INR: 95 };

/** Returns the simulated rates of the last working day. */
function ratesAt(timeMs) {
  const day = Math.floor(timeMs / DAY_MS) - ({ 6: 1, 0: 2 }[new Date(timeMs).getUTCDay()] ?? 0);
  const date = new Date(day * DAY_MS).toJSON().slice(0, 10);
  return Object.entries(PER_EURO).map(([currency, usual], index) => {
    const factor = 1 + 0.04 * Math.sin(day / 50 + index) + 0.004 * chance(day, index);
    return { date, currency, per_euro: Number((usual * factor).toFixed(4)) };
  });
}

export async function recordMarketRates({ db }, startMs, untilMs) {
  const id = await startFeed(db, { source: 'rates', feed: 'rates', kind: 'rates', scope: '{"type":"ecb"}' });
  const recorder = await Recorder.open(db, id, loadRateHistory);
  for (let timeMs = startMs; timeMs <= untilMs; timeMs += RATES_INTERVAL_MS) {
    const times = { at: new Date(timeMs), finishedAt: new Date(timeMs + 200), staleAfterMs: 3 * RATES_INTERVAL_MS };
    recorder.add({ ...(await gatherRates(ratesAt(timeMs))), ...times, requests: 1 });
  }
  await recorder.save();
}
