import { describe, expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { timedFor } from '../../src/collectors/source.ts';
import { formatDuration } from '../../src/model/duration.ts';
import { freshLedger } from '../support/ledger.ts';
import { serveHttp, sourcePoller } from '../support/provider.ts';
import { save, saveSource } from '../support/saving.ts';
import { expectCaseToHold, readCase, serveCase, TEST_SECRETS } from '../support/testcases.ts';

const TYPES = ['prime', 'runpod', 'lambda', 'verda', 'shadeform', 'hyperstack', 'digitalocean', 'aws'];

function sourceOf(settings) {
  const [source] = buildSettings({ sources: { mine: settings } }, 'settings.yaml', TEST_SECRETS).sources;
  return { ...source, endpoint: { ...source.endpoint, retries: 0 } };
}

/** Polls an account whose API is `respond`. */
async function account(type, respond, more) {
  const ledger = await freshLedger();
  const base_url = await serveHttp((request) => respond(new URL(request.url, base_url), request));
  const poll = sourcePoller(
    ledger,
    sourceOf({ type, base_url, feeds: ['instances'], requests_per_second: 1e4, ...more }),
  );
  const table = async (query) => (await ledger.rows(query)).map(Object.values);
  return { poll, table };
}

async function everythingIn(ledger) {
  const tables = await ledger.rows("select tablename from pg_tables where schemaname = 'gpuledger_private'");
  const selects = tables.map(({ tablename }) => `select row::text from gpuledger_private.${tablename} row`);
  return JSON.stringify(await ledger.rows(selects.join(' union all ')));
}

const SECRET = { description: 'must-not-leak', message: 'must-not-leak' };

/** Each of these turns a list of machines into an answer of another shape, with the secrets still in it. */
const MISSHAPINGS = {
  json: [
    (body) => ({ moved: body, ...SECRET }),
    (body) => (Array.isArray(body) ? { ...body[0], ...SECRET } : [SECRET, body]),
    (body) => JSON.stringify(body).slice(0, -2),
    (body) => ({ data: JSON.stringify(body), pods: JSON.stringify(body), instances: JSON.stringify(body) }),
  ],
  xml: [
    (body) => body.replaceAll('reservationSet', 'movedSet'),
    (body) => body.replaceAll('instancesSet', 'movedSet'),
    (body) => body.slice(0, -30),
  ],
};

describe.each(TYPES)('%s', (type) => {
  test('lets no secret into the ledger, the log, a dry run or a saved answer, whatever the shape of the answer', async () => {
    const ledger = await freshLedger();
    const testCase = readCase(type, 'rented-machines');
    const served = await serveCase(testCase);
    const poll = sourcePoller(ledger, sourceOf(served.source));
    const hasMachines = (body) => /must-not-leak/.test(JSON.stringify(body)) && !body.access_token;
    expect(testCase.bodies.some(hasMachines)).toBe(true);

    expect(await poll()).toMatchObject({ outcome: 'ok' });
    const saves = [await save(served.source)];
    for (const misshape of MISSHAPINGS[type === 'aws' ? 'xml' : 'json']) {
      served.bodies = testCase.bodies.map((body) => (hasMachines(body) ? misshape(body) : body));
      expect((await poll()).outcome).not.toBe('ok');
      saves.push(await save(served.source));
    }

    // A saved case has a made-up login, whose token has the same name.
    const shown = saves.map(({ rows, error, text }) => [rows, error?.message, text.replace(/"access_token": .*/, '')]);
    const stored = await everythingIn(ledger);
    expect(stored).toContain(testCase.expected.rows[0].replica_id);
    expect(JSON.stringify([stored, poll.lines, shown])).not.toMatch(/must-not-leak|10\.0\.3\.7|10-0-3-7|10\.1\d+\.0\./);
    expect(await ledger.rows('select from replicas_now')).toHaveLength(testCase.expected.rows.length);
  });

  test('reads no machines unless feeds names them', () => {
    expect(sourceOf({ type }).feeds.map(({ name }) => name)).not.toContain('instances');
  });
});

test.each([
  [{ type: 'aws', feeds: ['list', 'instances'] }, '6h 18h, 5m 15m'],
  [{ type: 'aws', feeds: ['instances'] }, '5m 15m'],
  [{ type: 'aws', feeds: ['list', 'instances'], interval: '1h', stale_after: '1d' }, '1h 1d, 5m 15m'],
  [{ type: 'lambda', feeds: ['instances'], interval: '1h' }, '1h 3h'],
  [{ type: 'lambda', feeds: ['offers', 'instances'], stale_after: '10m' }, '2m 10m, 2m 10m'],
  [{ type: 'lambda', feeds: ['offers', 'instances'], instances_interval: '30s' }, '2m 6m, 30s 2m'],
])('the feeds of %j are polled and go stale after %s', (settings, expected) => {
  const source = sourceOf(settings);
  const timings = source.feeds.map((feed) => timedFor(source, feed));
  const texts = timings.map(({ intervalMs, staleAfterMs }) => [intervalMs, staleAfterMs].map(formatDuration).join(' '));
  expect(texts.join(', ')).toBe(expected);
});

test('a machine that vanishes has no outage, and a preempted one has one that ends with it', async () => {
  let statuses = { ended: 'active', kept: 'active', taken: 'active' };
  const { poll, table } = await account('lambda', () => ({
    body: { data: Object.entries(statuses).map(([id, status]) => ({ id, status })) },
  }));
  await poll();
  statuses = { kept: 'active', taken: 'preempted' };
  await poll();
  expect(await table('select state, replicas_missing from clusters_now')).toEqual([['up', 0]]);
  statuses = {};
  expect(await poll()).toMatchObject({ outcome: 'ok' });
  expect(await table('select state, replicas_missing from clusters_now')).toEqual([['stopped', 0]]);
  expect(await table('select replica_id, status_reason, ended_as from outages')).toEqual([
    ['taken', 'preempted', 'removed'],
  ]);
});

test('a machine that slips between two pages has not ended', async () => {
  let ids = ['a', 'b', 'c', 'd'];
  let afterFirstPage = () => {};
  const { poll, table } = await account('prime', ({ searchParams }) => {
    const offset = Number(searchParams.get('offset'));
    const data = ids.slice(offset, offset + 2).map((id) => ({ id, status: 'ACTIVE' }));
    const body = { data, total_count: ids.length };
    afterFirstPage();
    return { body };
  });
  await poll();
  afterFirstPage = () => {
    ids = ['b', 'c', 'd'];
  };
  await poll();
  expect(await table('select replica_id, valid_to is null from replica_history order by 1')).toEqual([
    ['a', false],
    ['b', true],
    ['c', true],
    ['d', true],
  ]);
});

test('while prices cannot be looked up, a machine keeps its price and a new one has none', async () => {
  const ids = [1];
  let pricebook = { body: [{ name: 'L40', value: '1.25' }] };
  const paths = new Set();
  const { poll, table } = await account('hyperstack', ({ pathname }) => {
    paths.add(pathname);
    const instances = ids.map((id) => ({ id, status: 'ACTIVE', flavor: { name: 'n3', gpu: 'L40', gpu_count: 2 } }));
    return pathname.endsWith('pricebook') ? pricebook : { body: { instances } };
  });
  await poll();
  ids.push('2/stop');
  pricebook = { status: 503, body: {} };
  expect(await poll()).toMatchObject({ outcome: 'ok' });
  expect(await table('select price_per_hour::float8 from replica_history order by replica_id')).toEqual([
    [2.5],
    [null],
  ]);
  expect(JSON.stringify(poll.lines)).toContain('Prices cannot be looked up');
  expect([...paths]).toEqual(['/v1/core/virtual-machines', '/v1/pricebook']);
});

test("a region of AWS that cannot be read ends none of its machines, and hides none of another's", async () => {
  const ledger = await freshLedger();
  const testCase = readCase('aws', 'rented-machines');
  const served = await serveCase(testCase);
  const poll = sourcePoller(ledger, sourceOf(served.source));
  await poll();

  const [empty, listed] = testCase.responses;
  listed.status = 503;
  served.bodies[0] = empty.body.replace(
    '<reservationSet/>',
    '<reservationSet><item><instancesSet><item><instanceId>i-north</instanceId></item></instancesSet></item></reservationSet>',
  );
  expect(await poll()).toMatchObject({ outcome: 'partial' });
  expect(await ledger.rows('select from replicas_now')).toHaveLength(testCase.expected.rows.length + 1);
});

test('a status word from the settings wins over the built-in ones', async () => {
  const respond = () => ({ body: { pods: [{ id: 'a', status: 'EXITED' }] } });
  const { poll, table } = await account('runpod', respond, { statuses: { down: ['exited'] } });
  await poll();
  expect(await table('select state from replicas_now')).toEqual([['down']]);
});

test('a source that describes another is saved as a case that stands alone', async () => {
  const { source: served } = await serveCase(readCase('lambda', 'rented-machines'));
  const { saved } = await saveSource(sourceOf(served), { ...served, describes: 'eks' });
  await expectCaseToHold(saved);
});
