/** A wrong mapping, or a file that is not whole, never becomes history. */
import { appendFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY_MS, SECOND_MS } from '../../../src/model/duration.ts';
import { freshLedger } from '../../support/ledger.ts';
import { sourcePoller } from '../../support/provider.ts';
import { item, MAPPING, settingsFolder } from './support.ts';

const ITEMS = ['a', 'b', 'c'].map((id) => item(id, { site: 'ams' }));
const CSV = 'id,model,gpus,cents,free\na,H100,8,1600,1\nb,H100,8,1600,1\n';
const RACKS = { kind: 'replicas', map: { replica_id: 'host', state: 'phase' }, set: { cluster: 'lab' } };

/** `poll` writes the file, unless it is given null, and polls it with some changes to the settings. */
async function setUp(usual = MAPPING) {
  const ledger = await freshLedger();
  const folder = settingsFolder();
  function poll(content, changes) {
    if (content !== null) folder.writeOld('list', content);
    return sourcePoller(ledger, folder.build({ file: 'list', ...usual, ...changes }))();
  }
  const events = () => ledger.column("select event || ' ' || cloud_id from offer_events order by time, 1");
  return { ledger, folder, poll, events, path: join(folder.cwd, 'list') };
}

const withMap = (entries) => ({ map: { ...MAPPING.map, ...entries } });

test.each([
  ['a column of the identity', withMap({ region: 'site' })],
  ['the filter', { where: "id != 'a'" }],
  ['stock that is no longer known', withMap({ in_stock: "'unknown'" })],
  ['where the list comes from', { file: undefined, command: ['echo', JSON.stringify([item('z')])] }],
])('a change to %s retires the feed, and makes no event', async (_what, changes) => {
  const { ledger, poll, events } = await setUp();
  await poll(ITEMS);
  expect(await poll(ITEMS, changes)).toMatchObject({ outcome: 'ok' });
  expect(await ledger.column('select in_service from feeds order by 1')).toEqual([false, true]);
  expect(await events()).toEqual([]);
});

test('a mended price continues the history, in whatever order the mapping is written', async () => {
  const { ledger, poll, events } = await setUp();
  await poll([item('a')], withMap({ price_per_hour: 'cents' }));
  await poll([item('a')], { map: Object.fromEntries(Object.entries(MAPPING.map).reverse()) });
  expect([await ledger.count('feeds'), await events()]).toEqual([1, ['price_changed a']]);
});

test.each([
  ['its price', { cents: 'ask us' }],
  ['its id', { id: { no: 'id' } }],
])('an item is not delisted while %s cannot be read, but is once it has gone', async (_what, broken) => {
  const { poll, events } = await setUp();
  await poll(ITEMS);
  expect(await poll([item('a', broken), ...ITEMS.slice(1)])).toMatchObject({ outcome: 'partial', items: 2 });
  expect(await events()).toEqual([]);
  await poll(ITEMS.slice(1));
  expect(await events()).toEqual(['delisted a']);
});

test.each([
  ['gpu_count', 8],
  ['currency', 'EUR'],
  ['market', 'spot'],
  ['region', 'ams'],
])(
  'a field %s that needed no entry fails the poll once it is gone, until the mapping names it',
  async (name, value) => {
    const { poll, events } = await setUp({ set: { in_stock: true } });
    const offer = { gpu: 'H100', price_per_hour: 16 };
    await poll([{ ...offer, [name]: value }]);
    const renamed = [{ ...offer, other: value }];
    expect(await poll(renamed)).toMatchObject({ outcome: 'failed', error: expect.stringContaining(`"${name}"`) });
    expect(await poll(renamed, { map: { [name]: 'other' } })).toMatchObject({ outcome: 'ok' });
    expect(await events()).toEqual([]);
  },
);

test('a count in a name, or a sign in a price, is no field that has gone', async () => {
  const { poll } = await setUp({ set: { in_stock: true } });
  const single = { gpu: 'H100', price_per_hour: '€2' };
  await poll([single, { gpu: '8x H100', price_per_hour: '€16' }]);
  expect(await poll([single])).toMatchObject({ outcome: 'ok', changes: 1 });
});

test('a file that is cut off, empty, missing or still growing fails the poll, and delists nothing', async () => {
  const { poll, events, path } = await setUp();
  const lines = ITEMS.map((each) => JSON.stringify(each)).join('\n');
  await poll(`${CSV}c,H100,8,1600,1\n`);
  for (const half of [
    `${CSV}c,H1`,
    `${CSV}"c`,
    CSV.slice(0, 12),
    lines.slice(0, -9),
    JSON.stringify(ITEMS).slice(0, -1),
    '',
  ]) {
    expect(await poll(half), half).toMatchObject({ outcome: 'failed', error_kind: 'bad_response' });
  }
  rmSync(path);
  expect(await poll(null)).toMatchObject({ outcome: 'failed', error_kind: 'not_found' });

  appendFileSync(path, CSV);
  const writer = setInterval(() => appendFileSync(path, 'b,H100,8,1600,1\n'), 50);
  onTestFinished(() => clearInterval(writer));
  expect(await poll(null)).toMatchObject({ outcome: 'failed', error_kind: 'incomplete' });
  expect(await events()).toEqual([]);
});

test('a file whose writer has paused at the end of a row delists nothing', async () => {
  const { folder, poll, events, path } = await setUp();
  const whole = `${CSV}c,H100,8,1600,1\n`;
  await poll(whole);
  folder.write('list', CSV);
  const pausedAt = new Date(Date.now() - 8 * SECOND_MS);
  utimesSync(path, pausedAt, pausedAt);
  const writer = setTimeout(() => folder.writeOld('list', whole), SECOND_MS);
  onTestFinished(() => clearTimeout(writer));
  expect(await poll(null)).toMatchObject({ outcome: 'ok', items: 3 });
  expect(await events()).toEqual([]);
});

test('a list with a time is only as fresh as that', async () => {
  const { ledger, poll } = await setUp({ ...MAPPING, ...withMap({ time: 'seen' }) });
  await poll([item('a', { seen: '2026-01-01T00:00Z' })]);
  expect(await ledger.count('offers_now')).toBe(0);
  await poll([item('a', { seen: new Date().toJSON() })]);
  expect(await ledger.count('offers_now')).toBe(1);
});

const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toJSON();
const QUOTES = { ...MAPPING, ...withMap({ time: 'seen' }), stale_after: '20d' };

test('what is added to a list, or mended in it, counts although its date is the same', async () => {
  const { ledger, poll, events } = await setUp(QUOTES);
  const seen = daysAgo(1);
  await poll([item('a', { seen })]);
  await poll([item('a', { seen }), item('b', { seen })]);
  await poll([item('a', { seen, cents: 800 }), item('b', { seen })]);
  await poll(null);
  expect(await events()).toEqual(['listed b', 'price_changed a']);
  expect(await ledger.column('select snapshots from feeds')).toEqual([3]);
  expect(await ledger.column('select fresh_until from feed_status')).toEqual([
    new Date(Date.parse(seen) + 20 * DAY_MS),
  ]);
});

test('a changed mapping does not record the days since the date of its list again', async () => {
  const { ledger, poll } = await setUp(QUOTES);
  await poll([item('a', { seen: daysAgo(5) })]);
  await poll(null, { where: 'gpus > 0' });
  expect([await ledger.count('offers_at($1)', daysAgo(1)), await ledger.count('offers_now')]).toEqual([1, 1]);
});

test.each(['cloud_id', 'region'])('a new row does not renew old ones, which differ from it in %s', async (column) => {
  const { cloud_id, ...others } = QUOTES.map;
  const { ledger, poll, events } = await setUp({ ...QUOTES, map: { ...others, [column]: cloud_id } });
  const old = item('a', { seen: daysAgo(200), cents: 100 });
  await poll([old]);
  expect(await poll([old, item('b', { seen: daysAgo(1) })])).toMatchObject({ outcome: 'ok' });
  expect(await ledger.column('select price_per_hour from offers_now')).toEqual([16]);
  expect(await events()).not.toContainEqual(expect.stringContaining('delisted'));
});

test('a replica whose newest row is old is unknown', async () => {
  const { ledger, poll } = await setUp({ ...RACKS, stale_after: '2d' });
  await poll(`time,host,phase\n${daysAgo(9)},a,down\n${daysAgo(9)},b,down\n${daysAgo(1)},b,up\n`);
  expect(await ledger.column('select state from replicas_now order by replica_id')).toEqual(['unknown', 'up']);
});

const racks = (phases) => Object.entries(phases).map(([host, phase]) => ({ host, phase }));

test.each([
  [{}, []],
  [{ autoscaled: true }, ['--autoscaled']],
])('polls of replicas make the history that an import of the same rows makes: %j', async (settings, flags) => {
  const { ledger, folder, poll } = await setUp({ ...RACKS, ...settings });
  const rows = ['time,cluster,replica_id,state'];
  for (const phases of [
    { a: 'up', b: 'up', c: 'starting' },
    { a: 'up', b: 'down', c: 'up' },
    { a: 'starting', b: 'maintenance', c: 'up' },
    { a: 'up', b: 'unknown', d: 'starting' },
    { a: 'down', b: 'stopped', d: 'up' },
  ]) {
    const { started_at } = await poll(racks(phases));
    rows.push(...racks(phases).map(({ host, phase }) => `${started_at.toJSON()},lab,${host},${phase}`));
  }
  folder.env.DATABASE_URL = ledger.url;
  await folder.succeed(
    'import',
    'replicas',
    folder.write('rows.csv', rows.join('\n')),
    '--source',
    'filed',
    '--stale-after',
    '15m',
    ...flags,
  );

  for (const spans of ['replica_id, state from replica_history', 'replicas_missing, state from cluster_history']) {
    const of = (source) => ledger.rows(`select valid_from, ${spans} where source = '${source}' order by 1, 2`);
    expect((await of('acme')).length).toBeGreaterThan(2);
    expect(await of('acme')).toEqual(await of('filed'));
  }
});

test.each([
  [{}, 'starting', 'starting'],
  [{}, 'Pending', 'starting'],
  [{ startup_grace: '0s' }, 'Pending', 'down'],
  [{ startup_grace: '0s' }, 'starting', 'down'],
  [{ statuses: { stopped: ['down'] } }, 'Down', 'stopped'],
  [{}, true, undefined],
])('with %j, the word %s is the state %s', async (settings, phase, state) => {
  const folder = settingsFolder();
  const { replicas } = await folder.read({ ...RACKS, ...settings, file: folder.writeOld('list', racks({ a: phase })) });
  expect(replicas[0]?.state).toBe(state);
});

test('a replica that cannot be read is counted once, and is not removed', async () => {
  const { ledger, poll } = await setUp(RACKS);
  await poll(racks({ a: 'up', b: 'down' }));
  expect(await poll(racks({ a: 'up', b: ['no', 'word'] }))).toMatchObject({ outcome: 'partial', rejected: 1 });
  expect(await ledger.column('select state from replicas_now order by replica_id')).toEqual(['up', 'down']);
});

test.each([
  [{ replicas_wanted: 1 }, 'down'],
  [{ autoscaled: true }, 'stopped'],
])('with %j, a cluster that lists nothing is %s', async (settings, state) => {
  const { ledger, poll } = await setUp({ ...RACKS, ...settings });
  await poll(racks({ a: 'up' }));
  await poll([]);
  expect(await ledger.column('select state from clusters_now')).toEqual([state]);
});

test('a dry run shows a rejected item and its expression, also when most are rejected', async () => {
  const folder = settingsFolder();
  const odd = [item('b', { cents: 'ask us' }), item('c', { cents: 'ask us' })];
  const sourceOf = (file, items) => ({ type: 'custom', file: folder.writeOld(file, items), ...MAPPING });
  folder.write('gpuledger.yaml', {
    sources: { some: sourceOf('1.json', [item('a'), odd[0]]), most: sourceOf('2.json', odd) },
  });
  const { code, stdout, stderr } = await folder.run('poll', '--dry-run');
  expect([code, stdout]).toEqual([1, expect.stringMatching(/H100 80GB SXM +8 +on_demand +\$2\.00/)]);
  for (const [source, shown] of [
    ['some', odd[0]],
    ['most', odd[1]],
  ]) {
    const lines = stderr.split(`${source}/offers: `).slice(1).join('');
    expect(lines).toContain(`\n  expression: cents / 100\n  item: ${JSON.stringify(shown)}\n`);
  }
});
