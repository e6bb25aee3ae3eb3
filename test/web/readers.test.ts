/** What readers can cost, however many they are and whatever they ask for. */
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { Reading } from '../../src/database/reading.ts';
import { DAY_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { packReadings, unpackReadings } from '../../src/web/charts/readings.ts';
import { explainFailure } from '../../src/web/guards.ts';
import { jsonChunks } from '../../src/web/json.ts';
import { contractOf } from '../support/claims.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { siteOf, textOf } from '../support/site.ts';
import { range } from '../support/ticks.ts';

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

async function* streamOf(items) {
  yield* items;
}

/** Returns what a strip of a page says when it is pointed at, and the left ends of the bars that it has in a tone. */
function stripIn(html, name) {
  const strip = html.slice(html.indexOf(`data-name="${name}"`)).split('</svg>')[0];
  const readings = unpackReadings(/data-readings="([^"]*)"/.exec(strip)[1].replaceAll('&quot;', '"'));
  const pathOf = (tone) => new RegExp(`tone-${tone}" d="([^"]*)"`).exec(strip)[1];
  return {
    /** Gives, for each reading that matches, the number of periods that it stands for. */
    counts: (pattern) =>
      readings.flatMap(([, , text]) => (pattern.test(text) ? Number(pattern.exec(text)[1] ?? 1) : [])),
    bars: (tone) => [...pathOf(tone).matchAll(/M(\d+)/g)].map(([, left]) => Number(left)),
  };
}

test('readings come out of a page as they went in', () => {
  const line = fc.array(fc.constantFrom(': ', ':', 'a', '"', '')).map((parts) => parts.join(''));
  const reading = fc.tuple(fc.nat(), fc.nat(), fc.array(line)).map((parts) => parts.flat());
  fc.assert(
    fc.property(fc.array(reading), (readings) => void expect(unpackReadings(packReadings(readings))).toEqual(readings)),
  );
});

test('JSON that is sent in pieces is the same text as JSON that is made at once', async () => {
  const leaves = [fc.date(), fc.constant(undefined), fc.constant('x'.repeat(40_000)), fc.string(), fc.double()];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.anything({ values: leaves, maxDepth: 2 })), async (rows) => {
      const chunks = await collect(jsonChunks({ rows }, async () => ({ nested: { rows: streamOf(rows) } })));
      expect(Buffer.concat(chunks).toString()).toBe(JSON.stringify({ rows, nested: { rows } }));
    }),
    { numRuns: 40 },
  );
});

test("a reader's queries share one allowance of memory, which streamed rows do not use", async () => {
  const { db } = await freshLedger();
  const reading = new Reading(db, { maxBytes: 1e6 });
  const kilobytes = (count) => sql`select repeat('x', 1000) as text from generate_series(1, ${count}::int)`;
  expect(await collect(reading.stream(kilobytes(2500)))).toHaveLength(2500);
  expect(await reading.execute(kilobytes(600))).toHaveLength(600);
  const refusal = await reading.execute(kilobytes(600)).catch(explainFailure);
  expect(refusal).toEqual({ status: 400, message: expect.stringContaining('too much for one answer') });
  expect(await new Reading(db).execute(kilobytes(1))).toHaveLength(1);
});

test('readers share three connections and a queue with an end, and those that leave cost nothing more', async () => {
  const ledger = await freshLedger();
  const site = siteOf(ledger);
  const blocked = () =>
    ledger.count("pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'");

  await ledger.db.$client.begin(async (transaction) => {
    await transaction`lock table gpuledger_private.feeds`;
    // The second round shows that the first has left no turn and no place in the queue behind.
    for (const _ of range(0, 2)) {
      const leave = new AbortController();
      const answers = [];
      const ask = () => site.request('/alerts', { signal: leave.signal }).then((response) => answers.push(response));
      const readers = Promise.allSettled(range(0, 40).map(ask));
      await expect.poll(() => answers.length).toBe(4);
      await expect.poll(blocked).toBe(3);
      expect(answers.map(({ status, headers }) => [status, headers.get('retry-after')])).toEqual(
        Array(4).fill([503, '5']),
      );
      leave.abort();
      await readers;
      await expect.poll(blocked).toBe(0);
    }
  });
  expect((await site.request('/alerts')).status).toBe(200);
  expect(site.errors).toEqual([]);
});

test('a history that is too long to draw span by span loses no fault on the page, and is whole in the JSON', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 90 * DAY_MS });
  const recorder = await feed.open();
  const start = Date.now() - 2 * DAY_MS;
  for (const minute of range(0, 1400)) {
    const replicas = [replica('flapping', minute % 2 ? 'up' : 'down'), replica('steady')];
    recorder.add(feed.snapshot(start + minute * MINUTE_MS, [cluster(replicas)]));
  }
  await recorder.save();
  const site = siteOf(ledger);

  const { outages, replica_history } = await site.json('/clusters/test/c1');
  expect(outages).toHaveLength(700);
  expect(replica_history.map(({ id, states }) => [id, states.length])).toEqual([
    ['flapping', 1400],
    ['steady', 1],
  ]);

  const counts = stripIn(await site.html('/clusters/test/c1'), 'flapping').counts(/^down(?: (\d+) times)?/);
  expect(counts.length).toBeLessThan(550);
  expect(counts.reduce((sum, times) => sum + times)).toBe(700);
});

test('a large cluster that keeps failing has a small page, which shows a short gap and says what it leaves out', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 5 * DAY_MS });
  const recorder = await feed.open();
  // All fail at every second poll, and at the last. The eleventh poll comes a minute after the feed has gone stale.
  for (const poll of range(0, 46)) {
    const timeMs = Date.now() - (46 - poll) * DAY_MS - (poll < 10 ? 4 * DAY_MS + MINUTE_MS : 0);
    const replicas = range(0, 110).map((index) => replica(`r${index}`, poll % 2 ? 'down' : 'up'));
    recorder.add(feed.snapshot(timeMs, [cluster(replicas)]));
  }
  await recorder.save();
  const contracts = [{ ...contractOf(), name: 'acme' }];
  const site = siteOf(ledger, { contracts });

  const html = await site.html('/clusters/test/c1?since=100d');
  expect(html.length).toBeLessThan(500_000);
  expect(textOf(html)).toMatch(/100 of 110 replicas are .* 100 of 110 timelines are .* 100 of 2,530 outages are/);
  const strip = stripIn(html, 'r0');
  const counts = strip.counts(/^down(?: (\d+) times)?/);
  expect(counts.length).toBeLessThan(23);
  expect(counts.reduce((sum, times) => sum + times)).toBe(23);
  expect(strip.bars('down')).toHaveLength(23);
  expect(strip.bars('unknown')).toEqual([640]);
  expect(strip.counts(/not observed/)).toEqual([1]);

  const month = DateTime.utc().minus({ days: 15 }).toFormat('yyyy-MM');
  const outageCount = (await site.json(`/claims/acme/${month}`)).outages.length;
  const rowsIn = (claim) => claim.split('data-header="Reason"').length - 1;
  const cut = await site.html(`/claims/acme/${month}`);
  expect(rowsIn(cut)).toBe(500);
  expect(textOf(cut)).toContain(`Only 500 of ${outageCount.toLocaleString('en')} outages are listed`);
  expect(rowsIn(await site.html(`/claims/acme/${month}${/href="(\?[^"]*)"/.exec(cut)[1]}`))).toBe(outageCount);
});

test('a feed with more gaps than its strip has pixels shows them all in fewer bands', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', { staleAfterMs: MINUTE_MS });
  const recorder = await feed.open();
  for (const poll of range(0, 1500)) recorder.add(feed.snapshot(Date.now() - (3600 - 2 * poll) * MINUTE_MS, []));
  await recorder.save();

  const counts = stripIn(await siteOf(ledger).html('/sources'), 'test/offers').counts(/a gap of|(\d+) gaps/);
  expect(counts.length).toBeLessThan(600);
  expect(counts.reduce((sum, times) => sum + times)).toBe(1500);
});
