/** A feed that reads its own past, and a join beside polls. Times are hours of one day. */
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { loadOfferHistory } from '../../../src/ledger/offer-history.ts';
import { PastRecorder } from '../../../src/ledger/past/recorder.ts';
import { rewind } from '../../../src/ledger/rewind.ts';
import { HOUR_MS } from '../../../src/model/duration.ts';
import { importText } from '../../support/import.ts';
import { offer } from '../../support/items.ts';
import { answersTo, feedOf, freshLedger } from '../../support/ledger.ts';
import { hour, hourOf, joinFeeds } from '../../support/past.ts';

const at = (feed, time, price_per_hour) => feed.snapshot(hour(time), [offer({ price_per_hour })]);
const open = (ledger, feed) => PastRecorder.open(ledger.db, feed.id, loadOfferHistory);
const pollHours = async (ledger) => (await ledger.column('select started_at from polls order by 1')).map(hourOf);

test('a past resumes where it was saved, never overlaps the polls, and is joined by one worker', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers');
  expect(await open(ledger, feed)).toBe(null);
  await feed.record(hour(10), [offer()]);
  const killed = await open(ledger, feed);
  killed.add(at(feed, 1, 1));
  await killed.save();
  killed.add(at(feed, 2, 9));

  const [past, rival] = [await open(ledger, feed), await open(ledger, feed)];
  expect([past.lastSnapshotAt, past.until]).toEqual([hour(1), hour(10)]);
  expect([1, 9, 10].map((time) => past.add(at(feed, time, 2)))).toEqual([false, true, false]);
  await past.save();
  expect(await ledger.count('offers_at($1)', hour(10))).toBe(1);
  expect(await past.join(ledger.db)).toEqual({ snapshots: 2 });
  expect(await rival.join(ledger.db)).toBe(null);
  expect(await ledger.rows('select time, event from offer_events')).toEqual([
    { time: hour(9), event: 'price_changed' },
  ]);
  expect(await ledger.count('offer_history')).toBe(2);
  expect(await ledger.count('feeds')).toBe(1);
});

test('a past fills in around a file, can reach further back later, and outlasts --replace', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers');
  await feed.record(hour(10), [offer()]);
  const load = (times, replace) =>
    importText(
      ledger,
      'offers',
      ['time,gpu,price_per_hour', ...times.map((time) => `${hour(time).toJSON()},H100,5`)].join('\n'),
      {
        source: 'test',
        staleAfterMs: HOUR_MS,
        replace,
      },
    );
  async function read(times) {
    const past = await open(ledger, feed);
    for (const time of times) past.add(at(feed, time, 2));
    await past.join(ledger.db);
  }
  await load([5.5, 7.5]);
  await read([4, 5, 6, 7, 8, 9]);
  await read([2, 3, 4.5]);
  expect(await pollHours(ledger)).toEqual([2, 3, 4, 5, 5.5, 7.5, 8, 9, 10]);
  await load([1, 2.5], true);
  expect(await pollHours(ledger)).toEqual([1, 2, 3, 4, 5, 8, 9, 10]);
});

test('a poll is stored while a join is moving history, and one that began before the join starts again', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers');
  const past = await feedOf(ledger, 'offers', { source: 'past' });
  const returning = offer({ cloud_id: 'only-in-the-past' });
  await past.record(hour(9), [offer(), returning]);
  await feed.record(hour(10), [offer()]);

  // This lock stops the join as it deletes the past, which is the last step before it locks the feed.
  const { joined, late } = await ledger.db.transaction(async (transaction) => {
    await transaction.execute(sql`select from gpuledger_private.polls where feed_id = ${past.id} for update`);
    const joined = joinFeeds(ledger, past.id, feed.id);
    const waiting = "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    await expect.poll(() => ledger.count(waiting), { timeout: 20_000 }).toBe(1);
    await feed.record(hour(11), [offer({ price_per_hour: 3 }), returning]);
    return { joined, late: await feed.open() };
  });
  await joined;
  late.add(at(feed, 12, 3));
  expect(await late.save()).toBe(false);
  expect(await pollHours(ledger)).toEqual([9, 10, 11]);
  expect(await ledger.column('select count(*) from offer_history group by offer_id')).toEqual([2, 2]);
});

test('a join that is cut short changes no answer, and can be made again', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers');
  const past = await feedOf(ledger, 'offers', { source: 'past' });
  await past.record(hour(9), [offer(), offer({ gpu: 'A100' })]);
  await feed.record(hour(10), [offer()]);
  const views = ['offer_history', 'feeds', 'feed_coverage', 'filter_values'].map((view) => `select * from ${view}`);
  const before = await answersTo(ledger, views);
  await expect(
    joinFeeds(ledger, past.id, feed.id, { atEnd: () => Promise.reject(new Error('killed')) }),
  ).rejects.toThrow('killed');
  expect(await answersTo(ledger, views)).toEqual(before);
  await joinFeeds(ledger, past.id, feed.id);
  expect(await ledger.column('select source from offers_at($1)', hour(9))).toEqual(['test', 'test']);
});

test('rewind keeps a past that is older than the true time, and polls go on from it', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers');
  await feed.record(Date.now() + 10 * HOUR_MS, [offer()]);
  const past = await open(ledger, feed);
  for (const hours of [-1, 5]) past.add(feed.snapshot(Date.now() + hours * HOUR_MS, [offer()]));
  await past.join(ledger.db);
  await rewind(ledger.db);
  expect(await feed.record(Date.now() + 1, [offer()])).toMatchObject({ changes: 0 });
  expect(await ledger.count('polls')).toBe(2);
  expect(await open(ledger, feed)).not.toBe(null);
});
