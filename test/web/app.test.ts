/** What the pages and their JSON say, read without a browser. */

import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { dropOtherRules } from '../../src/alerts/evaluate.ts';
import { Reading } from '../../src/database/reading.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { resolveWindow } from '../../src/queries/window.ts';
import { renderReport } from '../../src/web/report.tsx';
import { shell } from '../support/cli.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { emptyDatabase, feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { connectAsReader } from '../support/roles.ts';
import { siteOf, textOf } from '../support/site.ts';
import { range } from '../support/ticks.ts';

const hoursAgo = (hours) => Date.now() - hours * HOUR_MS;
const LONG = { staleAfterMs: 90 * DAY_MS };

const addAlerts = (ledger, rule, count, firedAt, hasEnded) =>
  ledger.rows(
    `insert into gpuledger_private.alerts (labels, rule, condition, subject, name, text, fired_at, ended_at, ended_as)
    select '{}', $1, 'replica_down', n, n, $1 || ' fired', $3, case when $4 then now() end, case when $4 then 'resolved' end
    from generate_series(1, $2::int) n`,
    ...[rule, count, new Date(firedAt), hasEnded],
  );

test('what is open is always shown, and first, and every limit says so', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', LONG);
  const recorder = await feed.open();
  // The last cluster has been down all the time. The first has had an outage in every second hour since.
  for (const hour of range(0, 401)) {
    const stateOf = (index) => (index === 15 || (index === 0 && hour % 2 === 1) ? 'down' : 'up');
    const clusters = range(0, 16).map((index) =>
      cluster([replica(`r${index}`, stateOf(index))], { cluster_id: `c${index}`, cluster: `z${index}` }),
    );
    recorder.add(feed.snapshot(hoursAgo(401 - hour), clusters));
  }
  await recorder.save();
  await addAlerts(ledger, 'oldest', 1, hoursAgo(400), false);
  await addAlerts(ledger, 'newer', 60, hoursAgo(1), true);
  const site = siteOf(ledger);

  const overview = await site.text('/');
  expect(overview).toMatch(
    /Needs attention now z15 is down .* r15 on node-r15 .* oldest fired .* Clusters .*?window\. z15 down/,
  );
  expect(overview).toContain('12 of 16 clusters are shown: the least healthy.');
  expect(await site.text('/?all=clusters')).not.toContain('are shown:');
  expect(await site.text('/alerts')).toMatch(/Firing .* oldest fired .* 50 of 60 alerts are shown: the latest\./);
  expect(await site.text('/clusters/test/c0')).toContain('25 of 200 outages are shown: the open or latest.');
  expect((await site.json('/clusters/test/c0')).outages).toHaveLength(200);

  const window = await resolveWindow(ledger.db, {}, ['clusters']);
  const report = textOf(
    await renderReport({ db: new Reading(ledger.db), window, filters: {}, currency: 'USD', settings: {} }),
  );
  expect(report).toMatch(
    /The next 4 clusters .* 201 outages .*? Why r15 z15 node-r15 .*? still open .* The next 176 outages/,
  );
});

test('a GPU that was sold out all the time says so, and a price says what one would have to rent', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'offers', LONG);
  const large = offer({ gpu_count: 64, price_per_hour: 193.28, prepaid_hours: 12 });
  await feed.record(hoursAgo(40 * 24), [large, offer({ gpu: 'B200 180GB SXM' })]);
  await feed.record(hoursAgo(35 * 24), [large]);
  const site = siteOf(ledger);
  expect(await site.text('/?gpus=b200')).toContain('B200 180GB SXM sold out');
  expect(await site.text('/gpus/b200')).toContain('It is sold out.');
  expect(await site.text('/')).toMatch(
    /\$3\.02 .* 64 GPUs for \$193\.28 an hour, prepaid for 12h, from acme through test/,
  );
});

test('what a stale feed listed is unknown, with the cause at the top, and its gaps are listed', async () => {
  const ledger = await freshLedger();
  const [offers, clusters] = [await feedOf(ledger, 'offers'), await feedOf(ledger, 'clusters')];
  for (const hours of [50, 10]) await offers.record(hoursAgo(hours), [offer()]);
  await clusters.record(hoursAgo(10), [cluster([replica('r1')])]);
  const site = siteOf(ledger);

  for (const path of ['/', '/?since=1h']) {
    expect(await site.text(path)).toMatch(
      /test\/clusters, test\/offers are each stale.*Is "gpuledger run" up\?.* serving unknown .* H100 80GB SXM unknown/,
    );
  }
  expect(await site.text('/gpus/h100')).toMatch(/are each stale.* No offer of it is known\./);
  expect(await site.text('/sources?since=24h&sources=TEST')).toMatch(
    /3 gaps .* still open 8h 30m .* still open 8h 30m .* \*14h /,
  );
});

test('an outage that the window cuts is marked, and an alert whose rule was removed is dropped', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', LONG);
  await feed.record(hoursAgo(30), [cluster([replica('r1', 'down')])]);
  await feed.record(hoursAgo(20), [cluster([replica('r1')])]);
  await addAlerts(ledger, 'removed', 1, hoursAgo(2), false);
  await dropOtherRules(ledger.db, ['kept']);
  const site = siteOf(ledger);
  expect(await site.text('/clusters/test/c1?since=24h')).toMatch(/ \*4h 32\.0 recovered .* crosses an edge/);
  expect(await site.text('/clusters/test/c1')).toMatch(/ 10h 80\.0 recovered/);
  expect(await site.text('/alerts')).toMatch(/No alert is firing.* removed .* dropped removed fired/);
});

test('a filter hides no trouble, and prices in several currencies are compared in one', async () => {
  const ledger = await freshLedger();
  await recordRates(ledger, { [new Date(hoursAgo(101)).toJSON().slice(0, 10)]: { USD: 1.25 } });
  await (await feedOf(ledger, 'offers', LONG)).record(hoursAgo(100), [
    offer({ price_per_hour: 3 }),
    offer({ provider: 'euro', price_per_hour: 2, currency: 'EUR' }),
  ]);
  await (await feedOf(ledger, 'offers', { source: 'lapsed' })).record(hoursAgo(100), [offer({ price_per_hour: 9 })]);
  await (await feedOf(ledger, 'clusters', LONG)).record(hoursAgo(1), [cluster([replica('r1', 'down')])]);
  const site = siteOf(ledger);

  for (const path of ['/?gpus=b200', '/clusters/test/c1?gpus=b200'])
    expect(await site.text(path)).toContain('serving is down');
  expect(await site.text('/?until=2h')).toMatch(
    /lack the offers of these stale sources: lapsed\..* \$2\.50 on-demand, usually \$2\.50 0% 1 GPU for €2\.00/,
  );
  expect((await site.json('/overview')).market.price_history.at(-1)).toMatchObject({ price: 2.5, currency: 'USD' });
});

test('the pages leave out what the ledger does not have', async () => {
  const ledger = await freshLedger();
  const site = siteOf(ledger);
  expect(await site.text('/')).toContain('Nothing has been recorded yet');
  for (const path of ['/gpus', '/clusters', '/spend', '/claims', '/alerts', '/sources'])
    expect((await site.request(path)).status).toBe(200);
  await (await feedOf(ledger, 'offers')).record(hoursAgo(1), [offer()]);
  expect(await site.text('/')).not.toMatch(/Clusters|Nothing has been recorded/);
});

test.each([
  { imported: 'clusters', polled: 'offers', paths: ['/clusters', '/spend'], shows: 'serving' },
  { imported: 'offers', polled: 'clusters', paths: ['/gpus', '/gpus/h100'], shows: '$1.23' },
])('the pages about $imported open on their old import, while $polled are polled', async (example) => {
  const { imported, polled, paths, shows } = example;
  const items = { offers: [offer({ price_per_hour: 1.23 })], clusters: [cluster([replica('r1')])] };
  const ledger = await freshLedger();
  const archive = await feedOf(ledger, imported, { source: 'archive', origin: 'import' });
  const importEnd = hoursAgo(2000);
  for (const time of [importEnd - HOUR_MS, importEnd]) await archive.record(time, items[imported]);
  await (await feedOf(ledger, polled)).record(hoursAgo(1), items[polled]);
  const site = siteOf(ledger);

  for (const path of paths) {
    expect(await site.text(path)).toContain(shows);
    expect((await site.json(path)).window.until).toBe(new Date(importEnd).toJSON());
  }
  expect((await site.json('/overview')).window.ends_now).toBe(true);
});

test('a cluster has the same window on its page as on the overview', async () => {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'clusters')).record(hoursAgo(1), [cluster([replica('r1')])]);
  const site = siteOf(ledger);
  for (const path of ['/overview', '/clusters', '/clusters/test/c1'])
    expect((await site.json(path)).window.since).toMatch(/:00:00\.000Z$/);
});

test('the JSON takes the shared filters, refuses a bad one, and is documented', async () => {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'offers')).record(hoursAgo(1), [offer(), offer({ gpu_count: 8, price_per_hour: 24 })]);
  await (await feedOf(ledger, 'clusters')).record(hoursAgo(1), [cluster([replica('r1')])]);
  const site = siteOf(ledger);
  expect((await site.json('/gpus/h100')).offers.map((each) => each.price_per_gpu_hour)).toEqual([2, 3]);
  expect(await site.json('/gpus/h100?min_gpu_count=8&time_zone=Europe/Berlin')).toMatchObject({
    window: { time_zone: 'Europe/Berlin' },
    filters: { min_gpu_count: 8 },
    offers: [{ gpu_count: 8, total_per_hour: 24 }],
  });
  expect((await site.json('/alerts?time_zone=eUrope/berLin')).window.time_zone).toBe('Europe/Berlin');
  for (const query of [
    'min_gpu_count=many',
    'since=banana',
    'time_zone=CET',
    'since=2026-01-01T00:00[Europe/Berlin]',
    'gpus=%00',
    'since=1900-01-01',
    'for=0',
  ]) {
    const response = await site.request(`/api/v1/overview?${query}`);
    expect([response.status, await response.json()], query).toEqual([400, { error: expect.any(String) }]);
  }
  for (const path of ['/gpus/z9', '/clusters/test/nope', '/nodes/test/nope', '/claims/none/2026-01', '/other'])
    expect((await site.request(`/api/v1${path}`)).status, path).toBe(404);

  const documented = readFileSync('docs/api.md', 'utf8');
  for (const path of [
    '/overview',
    '/gpus',
    '/gpus/h100',
    '/clusters',
    '/clusters/test/c1',
    '/nodes/test/r1',
    '/spend',
    '/claims',
    '/alerts',
    '/sources',
  ])
    expect(Object.keys(await site.json(path)).filter((name) => !documented.includes(`\`${name}\``))).toEqual([]);
  expect(site.errors).toEqual([]);
});

test('a name with markup or slashes in it stays text, and still has a page', async () => {
  const ledger = await freshLedger();
  const name = '<img src=x>/"?#%';
  await (await feedOf(ledger, 'offers')).record(hoursAgo(1), [offer({ gpu: name, provider: name })]);
  await (await feedOf(ledger, 'clusters')).record(hoursAgo(1), [
    cluster([replica(name, 'down')], { cluster_id: name, cluster: name }),
  ]);
  const site = siteOf(ledger);
  const links = (await site.html('/')).match(/(?<=href="\.)\/(gpus|clusters|nodes)\/[^"]+/g);
  expect(new Set(links.map((link) => link.split('?')[0])).size).toBe(3);
  for (const path of [
    '/',
    '/gpus',
    '/clusters',
    `/gpus?search=${encodeURIComponent(name)}`,
    ...links,
    `/?regions=${encodeURIComponent(name)}&since=${encodeURIComponent(name)}`,
  ]) {
    const html = await site.html(path);
    expect([html.includes('&lt;img src=x&gt;'), html.includes('<img'), html.includes('id="failure"')], path).toEqual([
      true,
      false,
      false,
    ]);
  }
});

test('a page that is stuck holds up no other', async () => {
  const ledger = await freshLedger();
  const site = siteOf(ledger);
  let stuck = null;
  await ledger.db.$client.begin(async (transaction) => {
    await transaction`lock table gpuledger_private.coverage`;
    stuck = site.request('/sources');
    await expect
      .poll(() => ledger.count("pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"))
      .toBe(1);
    expect((await site.request('/alerts')).status).toBe(200);
  });
  expect((await stuck).status).toBe(200);
});

test('a database with no ledger gets a page that says what to do', async () => {
  const site = siteOf(await emptyDatabase());
  expect((await site.request('/')).status).toBe(503);
  expect(await site.text('/')).toContain('"gpuledger migrate" makes one');
});

test("serve needs only a reader's login, takes only GET, and answers only under names that it knows", async () => {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'offers')).record(hoursAgo(1), [offer()]);
  await (await feedOf(ledger, 'clusters')).record(hoursAgo(1), [cluster([replica('r1', 'down')])]);
  const variables = {
    DATABASE_URL: (await connectAsReader(ledger)).url,
    GPULEDGER_LISTEN: '127.0.0.1:0',
    GPULEDGER_ALLOWED_HOSTS: 'gpus.example.org',
  };
  const server = shell(variables, {
    sources: { prime: { type: 'prime' } },
    contracts: { deal: { price_per_gpu_hour: 2 } },
  }).start('serve');
  const site = await server.address();

  const month = new Date(hoursAgo(1)).toJSON().slice(0, 7);
  for (const path of [
    '/',
    '/?since=24h&providers=runpod',
    '/gpus?compare=H100',
    '/gpus/h100',
    '/clusters',
    '/clusters/test/c1',
    '/nodes/test/node-r1',
    '/spend',
    '/claims',
    '/alerts',
    '/sources',
    `/claims/deal/${month}`,
    '/healthz',
  ])
    expect((await fetch(site + path)).status, path).toBe(200);
  expect((await fetch(site, { method: 'POST' })).status).toBe(405);
  const statusUnder = (host, path) =>
    new Promise((resolve) =>
      get(site + path, { headers: { host } }, (response) => resolve(response.resume().statusCode)),
    );
  for (const path of ['/', '/api/v1/overview']) {
    expect([await statusUnder('example.com', path), await statusUnder('gpus.example.org', path)]).toEqual([403, 200]);
  }
  expect(await ledger.count('polls')).toBe(2);
  expect((await server.stop()).code).toBe(0);
});

test('serve reads its settings again at SIGHUP, and a mistake in them keeps the old', async () => {
  const user = shell({ DATABASE_URL: (await freshLedger()).url, GPULEDGER_LISTEN: '127.0.0.1:0' }, 'currency: USD');
  const server = user.start('serve');
  const site = await server.address();
  const answer = async (path) => (await fetch(`${site}/api/v1${path}`)).json();

  user.write('gpuledger.yaml', { currency: 'EUR', contracts: { deal: { price_per_gpu_hour: 2 } } });
  server.child.kill('SIGHUP');
  await expect.poll(() => answer('/alerts')).toMatchObject({ currency: 'EUR' });
  expect((await answer('/claims/deal/2026-01')).error).toContain('Nothing under this contract');

  user.write('gpuledger.yaml', 'currency: pounds');
  server.child.kill('SIGHUP');
  await expect.poll(() => server.logs().at(-1).msg).toContain('The settings stay as they were');
  expect(await answer('/alerts')).toMatchObject({ currency: 'EUR' });
  expect((await server.stop()).code).toBe(0);
});

test('the list of outages calls a preemption one, as the figures above it do', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  const taken = (id) => replica(id, 'down', { is_preempted: true, status_reason: 'preempted' });
  await feed.record(Date.now() - 10_000, [cluster([replica('broken', 'down'), taken('a'), taken('b')])]);
  expect(await siteOf(ledger).text('/clusters/test/c1')).toContain('1 outage and 2 preemptions');
});
