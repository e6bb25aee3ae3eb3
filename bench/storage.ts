import { randomUUID } from 'node:crypto';
import { feedOf } from '../test/support/ledger.ts';
import { range } from '../test/support/ticks.ts';
import { createBaseline, insertSnapshot } from './baseline.ts';
import { offerOf, readingOf } from './market.ts';
import { atLeast, atMost, median, ms, report, round, timeMs } from './measure.ts';

/** While the ledger holds nothing but its year of offers. */
export async function measureYear(year) {
  const [bytes] = await year.column(
    "select sum(pg_total_relation_size(oid)) from pg_class where relkind = 'r' and relnamespace = 'gpuledger_private'::regnamespace",
  );
  const [observations] = await year.column('select sum(items) from polls');
  await year.rows(`create table public.size as select ${bytes} as bytes, ${observations} as observations`);
}

export async function size({ year, month }) {
  const [{ bytes, observations }] = await year.rows('select * from public.size');
  const [baseline] = await month.column(
    "select pg_total_relation_size('public.snapshots')::float8 / count(*) from public.snapshots",
  );
  const ours = bytes / observations;
  report(
    'Bytes per observation',
    `${round(bytes / 1e6)} MB for ${round(observations / 1e6)} million`,
    ours,
    atMost(0.75),
  );
  report('Times smaller than the baseline', `which takes ${round(baseline)} bytes`, baseline / ours, atLeast(2000));
}

/** From translated offers to committed: for the ledger, that is loading its state, hashing, comparing and saving. */
async function commitToLedger(feed, items) {
  const recorder = await feed.open();
  const snapshot = feed.snapshot(Date.now(), [], { items });
  recorder.missingFrom(snapshot);
  recorder.add(snapshot);
  await recorder.save();
}

export async function commits({ year, month, freshLedger }) {
  await month.rows('drop table if exists public.inserted');
  await createBaseline(month, 'inserted', 0);
  for (const [count, runs] of [
    [600, 41],
    [6000, 15],
    [60_000, 5],
  ]) {
    const ledgers = [await freshLedger(), year];
    const source = `commit-${randomUUID()}`;
    const feeds = await Promise.all(ledgers.map((ledger) => feedOf(ledger, 'offers', { source })));
    const works = [
      ...feeds.map((feed) => (items) => commitToLedger(feed, items)),
      (items) => insertSnapshot(month, 'inserted', items),
    ];
    const times = works.map(() => []);
    for (const run of range(0, runs + 2)) {
      const offers = range(0, count).map((id) => offerOf(id, id % 100 === 0 ? run : 0));
      // They take turns to go first, which pays for collecting the garbage of the line above.
      for (const index of works.map((_, turn) => (turn + run) % works.length)) {
        const items = readingOf(offers);
        times[index].push(await timeMs(() => works[index](items)));
      }
      if (run === 0)
        for (const ledger of ledgers)
          await ledger.rows('analyze gpuledger_private.offers, gpuledger_private.offer_spans');
    }
    const [fresh, aged, baseline] = times.map((each) => median(each.slice(2)));
    report(
      `Commit of ${round(count)} offers, times faster`,
      `${ms(fresh)} against ${ms(baseline)}`,
      baseline / fresh,
      atLeast(3),
    );
    report('The same in the ledger of a year, times slower', ms(aged), aged / fresh, atMost(1.5));
    await forget(year, feeds[1].id);
  }
}

async function forget(ledger, feedId) {
  await ledger.rows(`
    set local search_path = gpuledger_private;
    delete from offer_spans where key in (select key from offers where feed_id = ${feedId});
    delete from offers where feed_id = ${feedId};
    delete from polls where feed_id = ${feedId};
    delete from feeds where id = ${feedId}`);
  await ledger.rows('vacuum (full, analyze) gpuledger_private.offers');
  await ledger.rows('vacuum analyze gpuledger_private.offer_spans');
}
