/** What the pages tell someone who is on call, read without a browser. */
import { expect, test } from 'vitest';
import { evaluate } from '../../src/alerts/evaluate.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { unpackReadings } from '../../src/web/charts/readings.ts';
import { shellOn } from '../support/cli.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { KEYS } from '../support/provider.ts';
import { connectAsReader } from '../support/roles.ts';
import { siteOf, textOf } from '../support/site.ts';
import { range } from '../support/ticks.ts';

const hoursAgo = (hours) => Date.now() - hours * HOUR_MS;
const LONG = { staleAfterMs: 90 * DAY_MS };
const attentionOf = async (site) => textOf((await site.html('/')).match(/<section id="attention">.*?<\/section>/s)[0]);

async function checkRule(ledger) {
  const alerts = { down: { when: 'replica_down', for: '0s', gather: '0s' } };
  const { rules, sources } = buildSettings({ sources: { test: { type: 'openrelay' } }, alerts }, 'test', KEYS);
  await evaluate(ledger.db, rules[0], sources);
}

/** So many of 200 nodes are down, and the rule `down` has fired for them. */
async function failedFleet(downCount) {
  const ledger = await freshLedger();
  const nodes = range(0, 200).map((index) =>
    index < downCount
      ? replica(`r${index}`, 'down', { status_reason: `NotReady: kubelet ${index}` })
      : replica(`r${index}`),
  );
  await (await feedOf(ledger, 'clusters', LONG)).record(hoursAgo(100), [cluster(nodes)]);
  await checkRule(ledger);
  return ledger;
}

test('the totals come first, and 128 nodes that fail together are one incident, which opens', async () => {
  const site = siteOf(await failedFleet(128));
  const html = await site.html('/');
  expect(textOf(html)).toMatch(/^ \(1\) Overview .* GPUs up 576 of 1,600 listed .* Needs attention now/);
  expect(html.match(/class="notice /g)).toHaveLength(2);
  expect(html).toContain('<summary>128 down: NotReady</summary>');
  const attention = await attentionOf(site);
  expect(attention.match(/ r7 /g)).toHaveLength(1);
  expect(attention).toContain('down: 128 alerts firing');
});

test('the page that a message leads to has its alerts, and the way to silence them', async () => {
  const site = siteOf(await failedFleet(128));
  expect(await site.text('/clusters/test/c1')).toMatch(/down: 128 alerts firing Silence .* 12 of the 128 /);
  expect(await site.html('/clusters/test/c1')).toContain('table scrolling');
  expect(await site.text('/nodes/test/node-r7')).toContain('down: 1 alert firing Silence');
  expect(await site.text('/nodes/test/node-r199')).not.toContain('firing');
});

test("an incident's link chooses the narrowest silence that covers all its alerts", async () => {
  const site = siteOf(await failedFleet(2));
  async function chosenFrom(path) {
    const [, address] = (await site.html(path)).match(/href="[./]+(\/alerts\?silence=[^#]+)/);
    return (await site.html(address)).match(/name="scope" value="(\w+)" checked/)[1];
  }
  expect([await chosenFrom('/'), await chosenFrom('/nodes/test/node-r1')]).toEqual(['cluster', 'alert']);
});

test('an alert is not given as the present while nothing polls its feed', async () => {
  const ledger = await failedFleet(1);
  const site = siteOf(ledger);
  expect(await attentionOf(site)).not.toContain('may no longer');
  await (await feedOf(ledger, 'clusters')).record(hoursAgo(50), [cluster([replica('r0', 'down')])]);
  expect(await attentionOf(site)).toMatch(/ is down .* This may no longer be so/);
});

test('alerts whose replicas are up again are said to be resolving', async () => {
  const ledger = await failedFleet(1);
  await (await feedOf(ledger, 'clusters', LONG)).record(hoursAgo(50), [cluster([replica('r0')])]);
  await checkRule(ledger);
  expect(await siteOf(ledger).html('/')).toMatch(/class="notice tone-up".* 1 alert resolving/);
});

test('the time lost is a lower bound where the provider has no word for a fault', async () => {
  const ledger = await freshLedger();
  const unchecked = replica('r1', 'up', { reports_faults: false });
  await (await feedOf(ledger, 'clusters', LONG)).record(hoursAgo(1), [cluster([unchecked])]);
  expect(await siteOf(ledger).text('/')).toContain('Lost to down time ≥ 0.0 GPU-hours');
});

test('many clusters of one source that fail are one incident too', async () => {
  const ledger = await freshLedger();
  const clusters = range(0, 30).map((index) =>
    cluster([replica('r', 'down')], { cluster_id: `c${index}`, cluster: `z${index}` }),
  );
  await (await feedOf(ledger, 'clusters', LONG)).record(hoursAgo(1), clusters);
  expect(await siteOf(ledger).text('/')).toMatch(/^ \(1\) Overview .* 30 clusters of test need attention : 30 down/);
});

test('a cluster whose status word is not known needs attention, although its source is fresh', async () => {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'clusters', LONG)).record(hoursAgo(1), [
    cluster(null, { status: 'frobbing', verdict: 'unknown' }),
  ]);
  const site = siteOf(ledger);
  expect(await attentionOf(site)).toMatch(/^ Needs attention now serving is unknown/);
  expect(await site.text('/')).toContain('GPUs up unknown');
});

test('a gap that opened two minutes ago is drawn at the edge of a month', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 20 * DAY_MS - 2 * MINUTE_MS });
  await feed.record(Date.now() - 20 * DAY_MS, [cluster([replica('r1')])]);
  for (const [path, strips] of [
    ['/clusters/test/c1', 2],
    ['/nodes/test/node-r1', 1],
  ]) {
    const html = await siteOf(ledger).html(path);
    expect(html.match(/<path class="band tone-unknown" d="M1000 0/g), path).toHaveLength(strips);
    const readings = unpackReadings(html.match(/data-readings="([^"]+)"/)[1].replaceAll('&quot;', '"'));
    expect(readings.at(-1)[2]).toBe('not observed');
  }
});

test('clusters that share a name are told apart by their source wherever they are named', async () => {
  const ledger = await freshLedger();
  for (const source of ['east', 'west'])
    await (await feedOf(ledger, 'clusters', { ...LONG, source })).record(hoursAgo(1), [
      cluster([replica('r1', 'down')]),
      cluster([replica('r2', 'down')], { cluster_id: 'c2', cluster: `only-${source}` }),
    ]);
  const site = siteOf(ledger);
  expect(await attentionOf(site)).toMatch(
    / only-east is down .* east\/serving is down .* only-west is down .* west\/serving is down/,
  );
  expect(await site.html('/clusters/west/c1')).toContain('<title>west/serving is down · gpuledger</title>');
  expect(await site.html('/clusters')).toMatch(
    /<option value="east\/c1">east\/serving<\/option><option value="west\/c1">west\/serving</,
  );
  expect((await site.json('/clusters?clusters=west/c1')).clusters).toMatchObject([{ source: 'west' }]);
  expect((await shellOn(ledger).succeed('outages')).stdout).toMatch(
    /east\/serving +r1 .*\n.* only-east .*\n.* west\/serving +r1/,
  );
});

test('a page offers only the filters that it uses, and marks any other as not applied', async () => {
  const ledger = await freshLedger();
  await (await feedOf(ledger, 'offers', LONG)).record(hoursAgo(1), [offer()]);
  await (await feedOf(ledger, 'clusters', LONG)).record(hoursAgo(1), [cluster([replica('r1')])]);
  const site = siteOf(ledger);
  const offered = async (path) =>
    [...(await site.html(path)).matchAll(/<select name="(\w+)"/g)].map(([, name]) => name);
  expect(await offered('/sources')).toEqual(['time_zone', 'sources']);
  expect(await offered('/clusters')).toEqual(['time_zone', 'clusters', 'gpus', 'regions', 'sources']);
  expect(await offered('/gpus/h100')).not.toContain('clusters');
  expect(await site.text('/sources?gpus=z9&sources=test')).toMatch(
    /GPU: z9 \(not applied here\).× Source: test.× Feeds/,
  );
  expect(await site.text('/gpus/h100?clusters=c')).toMatch(/Cluster: c \(not applied here\).× Prices/);
});

test('the JSON names what is not known in a filter that it does not use, and the orders that it takes', async () => {
  const site = siteOf(await failedFleet(0));
  expect((await site.json('/alerts?gpus=zzz')).unknown_names).toHaveLength(1);
  expect((await site.json('/overview?sort=zzz')).error).toMatch(/^sort: Name a table .* price, total/);
});

test('the CSV of the nodes that failed has no other node, and the longest state is the greatest', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', LONG);
  await feed.record(hoursAgo(9), [cluster([replica('a'), replica('b')])]);
  await feed.record(hoursAgo(1), [cluster([replica('a'), replica('b', 'down')])]);
  const site = siteOf(ledger);
  const [, query] = (await site.html('/clusters/test/serving')).match(/reliability\.csv\?([^"]*per=node[^"]*)/);
  expect(await site.json(`/tables/reliability?${query.replaceAll('&amp;', '&')}`)).toMatchObject([{ id: 'node-b' }]);
  expect(await site.json('/tables/clusters?sort=for&order=desc')).toMatchObject([{ replica_id: 'a' }, {}]);
});

/** Returns the rows behind the first link of a page to a table's CSV. */
async function savedRows(site, path, table) {
  const [, query] = (await site.html(path)).match(new RegExp(`${table}\\.csv\\?([^"]*)`));
  return site.json(`/tables/${table}?${query.replaceAll('&amp;', '&')}`);
}

test('a name with a comma can be chosen in a filter, and is one name in the link to a CSV', async () => {
  const ledger = await freshLedger();
  const replicas = [replica('a', 'up', { region: 'Texas, US' }), replica('b', 'up', { region: 'Texas' })];
  await (await feedOf(ledger, 'clusters', LONG)).record(hoursAgo(9), [cluster(replicas, { cluster_id: 'x,y' })]);
  const site = siteOf(ledger);
  const [, region] = (await site.html('/clusters')).match(/<option value="([^"]*)">Texas, US</);
  expect(await savedRows(site, `/clusters?regions=${encodeURIComponent(region)}`, 'reliability')).toMatchObject([
    { replicas: 1 },
  ]);
  expect(await savedRows(site, '/clusters/test/x,y', 'clusters')).toHaveLength(2);
  expect(await site.text('/clusters?regions=Texas US')).toContain('Texas\\, US');
});

test('where two sources list a node, the total of GPUs says so, and the CSV of the feeds has only the chosen source', async () => {
  const ledger = await freshLedger();
  const site = siteOf(ledger);
  const list = async (source, id) =>
    (await feedOf(ledger, 'clusters', { ...LONG, source })).record(hoursAgo(9), [cluster([replica(id)])]);
  await list('east', 'a');
  await list('north', 'b');
  expect(await site.text('/')).not.toContain('count twice');
  await list('west', 'a');
  expect(await site.text('/')).toContain('GPUs up 24 of 24 listed; nodes that east and west share may count twice');
  expect(await savedRows(site, '/sources?sources=WEST', 'status')).toMatchObject([{ source: 'west' }]);
});

test("a large cluster's page counts all its nodes, and draws one that has just failed before the worst", async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', LONG);
  const record = (hours, isDown) => {
    const nodes = range(0, 200).map((index) => replica(`r${index}`, isDown(index) ? 'down' : 'up', { gpus_busy: 2 }));
    return feed.record(hoursAgo(hours), [cluster(nodes)]);
  };
  await record(100, (index) => index < 150);
  await record(50, () => false);
  await record(1, (index) => index === 199);
  const site = siteOf(ledger);

  const html = await site.html('/clusters/test/c1');
  expect(html.match(/data-name="r\d+"/)[0]).toBe('data-name="r199"');
  for (const text of [
    '30 of 200 timelines',
    '151 outages',
    '8 of 151 nodes',
    'Show all nodes',
    '398 used, 1,194 idle',
  ]) {
    expect(textOf(html)).toContain(text);
  }
  expect(await site.text('/clusters/test/c1?all=nodes')).toMatch(/Bad nodes .* node-r149 .* node-r199 /);
  expect(await site.text('/clusters/test/c1?sort=nodes.uptime&order=desc')).toMatch(
    /Bad nodes [^%]* node-r199 .* 8 of 151/,
  );
  expect((await site.html('/clusters/test/c1?all=timelines')).match(/data-name="r\d+"/g)).toHaveLength(200);
});

test("a node's page has the replicas that it has carried, with their outages, use and cost", async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', LONG);
  const on = (id, state, more) =>
    replica(id, state, { node_id: 'n1', node_hostname: 'box', price_per_hour: 10, currency: 'USD', ...more });
  await feed.record('2026-06-01Z', [cluster([on('old', 'up', { gpus_allocated: 4 }), replica('other', 'down')])]);
  await feed.record('2026-06-02Z', [cluster([on('old', 'down', { status_reason: 'Xid 79' }), replica('other')])]);
  await feed.record('2026-06-02T06:00Z', [cluster([on('new', 'up', { gpus_allocated: 8 }), replica('other')])]);
  const site = siteOf(ledger);
  const window = 'since=2026-06-01&until=2026-06-03&time_zone=UTC';
  for (const name of ['n1', 'box', 'old']) {
    const node = await site.json(`/nodes/test/${name}?${window}`);
    expect(node, name).toMatchObject({
      node: { name: 'box' },
      reliability: { outages: 1, up_hours: 42 },
      replicas: [{ id: 'old' }, { id: 'new' }],
      outages: [{ replica_id: 'old', status_reason: 'Xid 79' }],
      spend: {
        total: { cost: 480, down_cost: 60, idle_cost: 120 },
        groupings: [{ per: 'day', rows: [{ cost: 240 }, { cost: 240 }] }],
      },
    });
    expect([node.use_history[0].gpus_allocated, node.use_history.at(-1).gpus_allocated]).toEqual([4, 8]);
  }
});

const silenceForm = async (ledger, scope) => {
  const [{ labels }] = await ledger.rows('select labels from firing_alerts');
  return new URLSearchParams({ rule: 'down', labels: JSON.stringify(labels), scope, for: '2h' });
};
const post = (site, body, headers = { 'sec-fetch-site': 'same-origin' }) =>
  site.request('/alerts?since=1h', { method: 'POST', body, headers, redirect: 'manual' });

test('a silence is refused from another origin, or from one that does not say', async () => {
  const ledger = await failedFleet(2);
  const site = siteOf(ledger);
  const form = await silenceForm(ledger, 'cluster');
  const own = `http://127.0.0.1:${await site.port}`;
  const strangers = [
    {},
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { origin: own, 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': 'cross-site' },
  ];
  for (const headers of strangers) expect((await post(site, form, headers)).status, JSON.stringify(headers)).toBe(403);
  for (const bad of ['for=never', 'end=x', `reason=${'x'.repeat(40_000)}`])
    expect([400, 413], bad.slice(0, 9)).toContain((await post(site, `${form}&${bad}`)).status);
  expect((await post(siteOf(ledger, { variables: { GPULEDGER_PASSWORD: 'secret' } }), form)).status).toBe(401);
  expect(await ledger.count('silences')).toBe(0);

  const taken = await post(site, form, { origin: own });
  expect([taken.status, taken.headers.get('location')]).toEqual([303, './alerts?since=1h']);
  expect(await ledger.count('firing_alerts where is_silenced')).toBe(2);
  expect(site.errors).toEqual([]);
});

test("with a reader's login the page gives the commands, and they work", async () => {
  const ledger = await failedFleet(2);
  const site = siteOf(await connectAsReader(ledger));
  const [, address] = (await site.html('/alerts')).match(/href="\.(\/alerts\?silence=[^#]+)/);
  const page = await site.html(address);
  expect(page).not.toContain('method="post"');
  const [, command] = page.match(/<code class="command">gpuledger (.*?)<\/code>/);
  await shellOn(ledger).succeed(...command.split(' '));
  expect(await ledger.count('firing_alerts where is_silenced')).toBe(1);
  expect(await site.text('/alerts')).toContain('gpuledger silence end 1');

  const refused = await post(site, 'end=1');
  expect([refused.status, await refused.text()]).toEqual([403, expect.stringContaining('gpuledger silence end 1')]);
});
