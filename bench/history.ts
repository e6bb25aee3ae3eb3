/** Fills ledgers with simulated history, through the code that records a poll. */
import { DAY_MS, MINUTE_MS } from '../src/model/duration.ts';
import { feedOf } from '../test/support/ledger.ts';
import { minutes } from './market.ts';

/** So that the ledgers stay fresh for as long as they are measured. */
const staleAfterMs = 7 * DAY_MS;

/**
 * A poll a minute, from where the history ends. It is saved each hour and vacuumed each week, so that spans are closed
 * by updates, as in real use.
 */
export async function recordOffers(ledger, startMs, untilMs) {
  const feed = await feedOf(ledger, 'offers', { source: 'market', staleAfterMs });
  const recorder = await feed.open();
  let timeMs = recorder.lastSnapshotAt ? +recorder.lastSnapshotAt + MINUTE_MS : startMs;
  let count = (timeMs - startMs) / MINUTE_MS;
  for (const items of minutes(count)) {
    if (timeMs > untilMs) break;
    recorder.add(feed.snapshot(timeMs, [], { items, finishedAt: new Date(timeMs + 900) }));
    if (++count % 60 === 0) await recorder.save();
    if (count % (7 * 1440) === 0)
      await ledger.rows('vacuum analyze gpuledger_private.offer_spans, gpuledger_private.offer_lifetimes');
    timeMs += MINUTE_MS;
  }
  await recorder.save();
}
