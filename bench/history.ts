/** Fills ledgers with the simulated history of 600 offers, through the code that records a poll. */
import { chance } from '../src/demo/chance.ts';
import { loadOfferHistory } from '../src/ledger/offer-history.ts';
import { packPolls } from '../src/ledger/packs.ts';
import { Recorder } from '../src/ledger/recorder.ts';
import { DAY_MS, MINUTE_MS } from '../src/model/duration.ts';
import { feedOf } from '../test/support/ledger.ts';
import { range } from '../test/support/ticks.ts';
import { offerOf, readingOf } from './market.ts';

/** So that the ledgers stay fresh for as long as they are measured. */
const staleAfterMs = 7 * DAY_MS;

const [POOL, LISTED, CHANGES] = [1000, 600, 28];

/**
 * 600 of 1,000 offers. Each minute one goes and one comes, which is 20% an hour, and about one changes. It yields the
 * `items`, and the identities that were `touched` since the minute before.
 */
function* minutes() {
  const states = range(0, POOL).map((id) => range(0, CHANGES).map((change) => offerOf(id, change)));
  const identityOf = (id) => states[id][0].identity;
  const [listed, absent] = [range(0, LISTED), range(LISTED, POOL)];
  const items = readingOf(listed.map((id) => states[id][0]));
  let touched = listed;
  for (let minute = 0; ; minute++) {
    yield { minute, items, touched: new Set(touched.map(identityOf)) };
    const [goes, comes] = [Math.floor(LISTED * chance(minute, 1)), Math.floor(absent.length * chance(minute, 2))];
    [listed[goes], absent[comes]] = [absent[comes], listed[goes]];
    items.delete(identityOf(absent[comes]));
    const changed =
      chance(minute, 3) < 0.9 ? [listed[goes], listed[Math.floor(LISTED * chance(minute, 4))]] : [listed[goes]];
    for (const id of changed) items.set(identityOf(id), states[id][Math.floor(CHANGES * chance(id, minute))]);
    touched = [absent[comes], ...changed];
  }
}

/**
 * Gives each offer of a new feed a history of its own, and shows a snapshot only to those that it touched. The rows are
 * the same, as the feed never goes stale, and a year takes a fraction of the time that looking at every offer would.
 */
async function loadHistoryPerOffer(db, feed, catalogue) {
  const [histories, unsaved] = [new Map(), new Set()];
  for (const id of range(0, POOL)) histories.set(offerOf(id).identity, await loadOfferHistory(db, feed, catalogue));
  return {
    apply({ items, touched, ...snapshot }, time) {
      let changes = 0;
      for (const identity of touched) {
        const own = readingOf(items.has(identity) ? [items.get(identity)] : []);
        changes += histories.get(identity).apply({ ...snapshot, items: own }, time).changes;
        unsaved.add(histories.get(identity));
      }
      return { changes };
    },
    takeRows() {
      const parts = [...unsaved].map((history) => history.takeRows());
      unsaved.clear();
      const [offers, offer_terms, aliases] = ['offers', 'offer_terms', 'aliases'].map((name) =>
        parts.flatMap((part) => part[name]),
      );
      const [ended, begun] = ['ended', 'begun'].map((name) => parts.flatMap((part) => part.offer_spans[name]));
      begun.sort((a, b) => a.valid_from - b.valid_from);
      return { offers, offer_terms, aliases, offer_spans: { ended, begun } };
    },
  };
}

/** Most polls take under a second, and one in a hundred up to 20 seconds more. Even ones would pack too well. */
function durationOf(minute) {
  const usualMs = 250 + 600 * chance(minute, 6) - 200 * Math.log(1 - chance(minute, 7));
  const delayMs = chance(minute, 8) < 0.01 ? 20_000 * chance(minute, 9) : 0;
  return Math.floor(usualMs + delayMs);
}

/**
 * A poll a minute, each a little late, from where the history ends. It is saved each hour, and vacuumed and packed each
 * week, so that spans are closed by updates and polls are deleted, as in real use.
 */
export async function recordOffers(ledger, startMs, untilMs) {
  const feed = await feedOf(ledger, 'offers', { source: 'market', staleAfterMs });
  let recorder = await feed.open();
  const endedMs = +recorder.feed.last_snapshot_at;
  if (!endedMs) recorder = await Recorder.open(ledger.db, feed.id, loadHistoryPerOffer);
  for (const { minute, items, touched } of minutes()) {
    const dueMs = startMs + minute * MINUTE_MS;
    if (dueMs > untilMs) break;
    if (dueMs <= endedMs) continue;
    const timeMs = dueMs + Math.floor(80 * chance(minute, 5));
    recorder.add(feed.snapshot(timeMs, [], { items, touched, finishedAt: new Date(timeMs + durationOf(minute)) }));
    if (minute % 60 === 0) await recorder.save();
    if (minute % (7 * 1440) === 0) {
      await ledger.rows('vacuum analyze gpuledger_private.offer_spans, gpuledger_private.offer_lifetimes');
      await packPolls(ledger.db);
    }
  }
  await recorder.save();
}
