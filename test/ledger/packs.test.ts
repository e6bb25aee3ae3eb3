/** Packing changes no answer, whatever is done to the ledger before, meanwhile or afterwards. */
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { migrate } from '../../src/app/migrate.ts';
import { removeSource } from '../../src/app/source-history.ts';
import { chance } from '../../src/demo/chance.ts';
import { lockImports } from '../../src/ledger/feeds.ts';
import { packPolls } from '../../src/ledger/packs.ts';
import { firstOwnSnapshotAt } from '../../src/ledger/past/runs.ts';
import { countPrunable, prune } from '../../src/ledger/prune.ts';
import { feedsAhead, rewind } from '../../src/ledger/rewind.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { shell } from '../support/cli.ts';
import { importText } from '../support/import.ts';
import { offer } from '../support/items.ts';
import { answersTo, feedOf, freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

/** No poll is within ten minutes of the present, so that two ledgers agree on which are in the future. */
const START_MS = Date.now() - 1000.5 * HOUR_MS;
const hour = (count) => new Date(START_MS + count * HOUR_MS);

const packCount = (ledger) => ledger.count('gpuledger_private.poll_packs');

/** Records a poll in each hour of a range. Their times and counts are uneven, and some fail or are partial. */
async function record(feed, seed, from, until) {
  const recorder = await feed.open();
  for (const index of range(from, until)) {
    const draw = (what, limit) => Math.floor(limit * chance(seed, index, what));
    const at = hour(index).getTime() + draw(1, 60_000);
    if (draw(2, 20) === 0) {
      await feed.fail(at);
      continue;
    }
    const offers = range(0, draw(3, 4)).map((id) => offer({ region: `r${id}`, price_per_hour: 1 + draw(4, 2) }));
    const snapshot = feed.snapshot(at, offers, {
      finishedAt: new Date(at + draw(5, 2 ** draw(6, 24))),
      requests: draw(7, 2 ** draw(8, 32)),
      problem: draw(9, 20) === 0 ? { kind: 'server', message: 'a page is missing' } : undefined,
      useDigest: draw(10, 50) === 0 ? '9007199254740993' : undefined,
    });
    recorder.add(snapshot);
  }
  await recorder.save();
}

const fileOf = (from, until, price) =>
  ['time,gpu,price_per_hour', ...range(from, until).map((index) => `${hour(index).toJSON()},H100,${price}`)].join('\n');

function answersOf(ledger, seed) {
  const since = hour(600 * chance(seed, 1)).toJSON();
  const until = hour(800 + 150 * chance(seed, 2)).toJSON();
  return answersTo(ledger, [
    // As text, times keep their microseconds.
    'select polls::text from polls',
    `select polls::text from polls where started_at >= '${since}' and started_at < '${until}'`,
    "select polls::text from polls where source = 'one' order by started_at desc limit 40",
    'select started_at, use_digest::text from gpuledger_private.all_polls where use_digest is not null',
    `select * from poll_summary('${since}', '${until}')`,
    'select source, feed, first_snapshot_at, last_snapshot_at, snapshots from feeds',
    'select source, last_success_at, consecutive_failures, last_poll_at, last_outcome, last_error from feed_status',
    'select * from gpuledger_private.snapshot_counts',
    'select source, valid_from, price_per_hour from offer_history',
  ]);
}

test.each([1, 2])('a packed ledger answers as one of rows does, after each kind of change (seed %i)', async (seed) => {
  const plain = await freshLedger();
  const packed = await freshLedger();
  const load = (ledger, source, file, replace) =>
    importText(ledger, 'offers', file, { source, replace, staleAfterMs: 2 * HOUR_MS });
  const prunedBefore = hour(520 + 40 * chance(seed));

  const changes = {
    async polls(ledger) {
      await record(await feedOf(ledger, 'offers', { source: 'one' }), seed, 800, 990);
      await record(await feedOf(ledger, 'offers', { source: 'ahead' }), seed + 10, 900, 1150);
    },
    'an import': (ledger) => load(ledger, 'file', fileOf(400, 600, 1)),
    'the same file, grown': (ledger) => load(ledger, 'file', fileOf(400, 700, 1)),
    '--replace': (ledger) => load(ledger, 'file', fileOf(450, 650, 2), true),
    'a past': (ledger) => load(ledger, 'one', fileOf(500, 570, 3)),
    'a later past': (ledger) => load(ledger, 'one', fileOf(700, 790, 4)),
    'a past between those': (ledger) => load(ledger, 'one', fileOf(600, 680, 5)),
    'a past with --replace': (ledger) => load(ledger, 'one', fileOf(510, 750, 6), true),
    async 'an import that is joined once it is packed'(ledger) {
      await load(ledger, 'late', fileOf(600, 700, 7));
      if (ledger === packed) await packPolls(ledger.db);
      await record(await feedOf(ledger, 'offers', { source: 'late', feed: 'gpus' }), seed, 900, 905);
      return load(ledger, 'late', fileOf(750, 760, 8));
    },
    async rewind(ledger) {
      const ahead = await feedsAhead(ledger.db);
      await rewind(ledger.db);
      return ahead;
    },
    prune: async (ledger) => [await countPrunable(ledger.db, prunedBefore), await prune(ledger.db, prunedBefore)],
    'a removal': (ledger) => removeSource(ledger.db, 'file'),
  };
  for (const [name, change] of Object.entries(changes)) {
    const [result, expected] = await Promise.all([change(packed), change(plain)]);
    expect(result, name).toEqual(expected);
    const answers = await answersOf(plain, seed);
    expect(await answersOf(packed, seed), name).toEqual(answers);
    await packPolls(packed.db);
    expect(await answersOf(packed, seed), `${name}, and packing`).toEqual(answers);
    expect(await firstOwnSnapshotAt(packed.db, 1), name).toEqual(await firstOwnSnapshotAt(plain.db, 1));
  }
  expect(await packCount(packed)).toBeGreaterThan(12);
  expect(await packCount(plain)).toBe(0);
});

/** Adds a poll for each minute of some days, of which one in 200 failed. */
async function ledgerOfDays(days) {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers');
  await feed.record(hour(1000), [offer()]);
  await ledger.rows(
    `insert into gpuledger_private.polls (started_at, finished_at, feed_id, outcome, requests, items, rejected, changes, error)
    select at, at + minute % 977 * interval '1 ms', $1,
      (case when minute % 200 = 0 then 'failed' else 'ok' end)::gpuledger_private.outcome, 1, 600, 0, minute % 5,
      case when minute % 200 = 0 then 'oops' end
    from generate_series($2::int, 1, -1) minute, lateral (select $3::timestamptz - minute * interval '1 minute' as at) time`,
    feed.id,
    days * 1440,
    hour(1000),
  );
  return { ...ledger, feed };
}

const digestOf = (ledger) =>
  ledger.column("select md5(string_agg(polls::text, '' order by polls::text)), count(*) from polls");

test('several packers, one of which is cut off, lose and repeat nothing, and a window reads few packs', async () => {
  const ledger = await ledgerOfDays(25);
  const before = await digestOf(ledger);
  const cutOff = ledger.db.transaction(async (transaction) => {
    await transaction.execute(sql`select gpuledger_private.pack_polls(${ledger.feed.id})`);
    await packPolls(ledger.db);
    expect(await digestOf(ledger)).toEqual(before);
    transaction.rollback();
  });
  await expect(cutOff).rejects.toThrow('Rollback');
  expect(await packCount(ledger)).toBe(0);

  await Promise.all([packPolls(ledger.db), packPolls(ledger.db), packPolls(ledger.db)]);
  expect(await digestOf(ledger)).toEqual(before);
  const packs = await packCount(ledger);
  expect(packs).toBeGreaterThan(1000);

  // An upgrade makes the index anew, and Postgres passes it over until it has statistics again.
  await ledger.rows("update gpuledger_private.ledger set definitions_digest = 'older'");
  expect(await migrate(ledger.db)).toBe(true);
  const plan = await ledger.column(`
    explain analyze select * from polls where started_at between now() - interval '3 days' and now() - interval '2 days'`);
  expect(plan.filter((line) => line.includes('Index Scan on poll_packs_by_start'))).toHaveLength(32);
});

test('the packs of all feeds lie in the order of time, to within a week', async () => {
  const ledger = await freshLedger();
  for (const source of ['one', 'two']) await record(await feedOf(ledger, 'offers', { source }), 1, 0, 600);
  await packPolls(ledger.db);
  const [setbackDays] = await ledger.column(`
    select max(date_part('day', latest - first_at))
    from (select first_at, max(first_at) over (order by ctid) as latest from gpuledger_private.poll_packs) pack`);
  expect(setbackDays).toBeLessThan(7);
});

test('packing gives the space of the rows back, although failed polls are left among them', async () => {
  const ledger = await ledgerOfDays(12);
  const size = async () => (await ledger.column("select pg_total_relation_size('gpuledger_private.polls')"))[0];
  const before = await size();
  // An autovacuum at work on another table can keep the deleted rows alive for a while.
  await packPolls(ledger.db);
  await expect
    .poll(async () => {
      await ledger.rows('vacuum gpuledger_private.polls');
      await packPolls(ledger.db);
      return size();
    })
    .toBeLessThan(before / 4);
});

test('a poll that a pack cannot hold exactly stays a row', async () => {
  const ledger = await ledgerOfDays(2);
  const oddities = [
    "started_at = started_at - interval '1 microsecond'",
    "finished_at = finished_at + interval '7 microseconds'",
    "finished_at = started_at - interval '1 second'",
    'items = null',
    'rejected = null',
    'changes = -1',
  ];
  for (const [index, oddity] of oddities.entries()) {
    const at = new Date(hour(1000) - 2 * DAY_MS + (index + 1) * 60_000);
    await ledger.rows(`update gpuledger_private.polls set ${oddity} where started_at = $1`, at);
  }
  const before = await digestOf(ledger);
  await packPolls(ledger.db);
  expect(await packCount(ledger)).toBeGreaterThan(40);
  expect(await digestOf(ledger)).toEqual(before);
});

test('packing does not wait for an import, and `import` and `poll` pack what is due', async () => {
  const ledger = await ledgerOfDays(2);
  await ledger.db.transaction(async (transaction) => {
    await lockImports(transaction);
    await packPolls(ledger.db);
  });
  expect(await packCount(ledger)).toBe(0);

  const user = shell({ DATABASE_URL: ledger.url });
  user.write('list.csv', 'gpu,price_per_hour\nH100,2');
  user.write('gpuledger.yaml', 'sources:\n  mine:\n    type: custom\n    file: list.csv\n    set: { in_stock: true }');
  expect(await user.run('poll')).toMatchObject({ code: 0 });
  const packs = await packCount(ledger);
  expect(packs).toBeGreaterThan(40);

  const file = user.write('file.csv', fileOf(900, 990, 1));
  expect(await user.run('import', 'offers', file, '--source', 'file')).toMatchObject({ code: 0 });
  expect(await packCount(ledger)).toBe(packs + 2);
});
