import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { dropOtherRules, evaluate } from '../../src/alerts/evaluate.ts';
import { endSilence, startSilence } from '../../src/alerts/silences.ts';
import { ruleWarnings } from '../../src/alerts/warnings.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { serveOnly } from '../../src/ledger/feeds.ts';
import { noteDatedAnswer } from '../../src/ledger/polls.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { ruleFindings } from '../../src/queries/problems.ts';
import { select } from '../../src/queries/select.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger, recordRates } from '../support/ledger.ts';
import { KEYS } from '../support/provider.ts';
import { range } from '../support/ticks.ts';

const settingsWith = (rule, sources = { test: { type: 'prime' }, other: { type: 'openrelay' } }) =>
  buildSettings({ sources, alerts: { rule } }, 'test', KEYS);

/** `see` records a snapshot that is an hour old or younger, and returns what the rule then says. */
async function watch(kind, rule) {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, kind, { staleAfterMs: 30 * DAY_MS });
  const { rules, sources } = settingsWith({ for: '0s', resolve_after: '0s', gather: '0s', ...rule });
  let timeMs = Date.now() - HOUR_MS;
  const look = () => evaluate(ledger.db, rules[0], sources);
  const see = async (items, more) => (await feed.record(timeMs++, items, more)) && look();
  return { ledger, feed, look, see, rule: rules[0], sources };
}

const STALE = { staleAfterMs: 1 };
const statuses = (messages) => messages.map(({ status }) => status);

test('in_stock says what, how many, where and at what price, and a stale feed is no sell-out', async () => {
  const { see, ledger } = await watch('offers', { when: 'in_stock', gpus: ['h100'], min_gpu_count: 8 });
  const node = offer({ cloud_id: 'node', gpu_count: 8, price_per_hour: 20 });
  expect(await see([offer()])).toEqual([]);
  expect(await see([offer(), node])).toMatchObject([
    {
      status: 'firing',
      title: 'In stock: H100 80GB SXM on-demand',
      alerts: [
        {
          text: 'H100 80GB SXM on-demand has 1 offer. The best is 8 GPUs at $2.50 per GPU-hour ($20.00 an hour), from acme, dc-1, US, through test.',
        },
      ],
    },
  ]);
  expect(await see([node])).toEqual([]);
  expect(await see([node], STALE)).toEqual([]);
  expect(await see([offer()])).toMatchObject([{ status: 'resolved', title: 'Sold out: H100 80GB SXM on-demand' }]);
  expect(await ledger.rows('select * from alert_history')).toMatchObject([
    { rule: 'rule', condition: 'in_stock', ended_as: 'resolved' },
  ]);
});

test.each([
  [{ gpus: ['h100'], markets: ['on_demand'] }, 'is sold out.'],
  [{ min_gpu_count: 8 }, "has no offer that passes the rule's filters."],
  [{ providers: ['acme'] }, "has no offer that passes the rule's filters."],
])('with the filters %j, a GPU whose offer has gone %s', async (filters, text) => {
  const { see } = await watch('offers', { when: 'in_stock', ...filters });
  await see([offer({ gpu_count: 8 })]);
  expect(await see([])).toMatchObject([{ alerts: [{ text: `H100 80GB SXM on-demand ${text}` }] }]);
});

test('a firing alert tells the price of now, and the history the price at which it fired', async () => {
  const { see, ledger } = await watch('offers', { when: 'price_below', price_per_gpu_hour: 2, resolve_after: '1h' });
  const firingAt = async (price_per_hour) =>
    (await see([offer({ price_per_hour })])) && ledger.rows('select text, is_resolving from firing_alerts');
  await firingAt(1.9);
  expect(await firingAt(1.2)).toEqual([{ text: expect.stringContaining('$1.20'), is_resolving: false }]);
  expect(await firingAt(2.5)).toEqual([{ text: expect.stringContaining('$2.50'), is_resolving: true }]);
  expect(await ledger.column('select text from alert_history')).toEqual([expect.stringContaining('$1.90')]);
});

test('price_below leaves out a currency that has no rate', async () => {
  const { see } = await watch('offers', { when: 'price_below', price_per_gpu_hour: 2 });
  const euros = offer({ cloud_id: 'euros', price_per_hour: 1, currency: 'EUR' });
  expect(await see([offer(), euros])).toEqual([]);
  expect(statuses(await see([offer({ price_per_hour: 1.99 }), euros]))).toEqual(['firing']);
  expect(statuses(await see([euros]))).toEqual(['resolved']);
});

test.each([
  [10, ['firing']],
  [1, []],
])(
  "percent_below_usual takes the usual price under the rule's filters, given enough days: %i",
  async (days, expected) => {
    const { see, feed } = await watch('offers', { when: 'price_below', percent_below_usual: 15, min_gpu_count: 8 });
    const at = (price_per_hour) => [offer(), offer({ cloud_id: 'node', gpu_count: 8, price_per_hour })];
    await feed.record(Date.now() - days * DAY_MS, at(32));
    expect(await see(at(28))).toEqual([]);
    const messages = await see(at(24));
    expect(statuses(messages)).toEqual(expected);
    for (const { alerts } of messages)
      expect(alerts[0].text).toContain('-25% against the usual $4.00 over the last 30 days');
  },
);

test('the usual price is taken over all currencies, and says which it leaves out', async () => {
  const { see, feed, ledger } = await watch('offers', { when: 'price_below', percent_below_usual: 15 });
  const days = range(0, 12).map((ago) => new Date(Date.now() - ago * DAY_MS).toJSON().slice(0, 10));
  await recordRates(ledger, Object.fromEntries(days.map((day) => [day, { USD: 1.25 }])));
  const francs = offer({ cloud_id: 'francs', price_per_hour: 1, currency: 'CHF' });
  const euros = offer({ cloud_id: 'euros', price_per_hour: 3.2, currency: 'EUR' });
  await feed.record(Date.now() - 10 * DAY_MS, [offer({ price_per_hour: 5 }), euros, francs]);
  const [{ alerts }] = await see([offer({ price_per_hour: 3 }), euros, francs]);
  expect(alerts[0].text).toContain('-25% against the usual $4.00 over the last 30 days (without CHF, for lack of');
});

test("a second-hand price fires no alert beside the provider's own, and is credited while the usual price rests on it", async () => {
  const { see, ledger } = await watch('offers', { when: 'price_below', percent_below_usual: 15, markets: ['list'] });
  const listed = (price_per_hour) => [offer({ market: 'list', price_per_hour })];
  const options = { source: 'tracker', isSecondHand: true, credit: 'By Tracker', staleAfterMs: 30 * DAY_MS };
  const tracker = await feedOf(ledger, 'offers', options);
  await tracker.record(Date.now() - 10 * DAY_MS, listed(4));
  await tracker.record(Date.now() - HOUR_MS / 2, listed(1));
  expect(await see(listed(4))).toEqual([]);
  const [{ alerts }] = await see(listed(3));
  expect(alerts[0].text).toMatch(/at \$3\.00 .* the usual \$4\.00 .* through test\. By Tracker\.$/);
});

test('forty replicas that fail together are one message, which says where, since when and why', async () => {
  const { see } = await watch('clusters', { when: 'replica_down' });
  const all = (state) => [cluster(range(10, 50).map((id) => replica(`r${id}`, state, { status_reason: 'Xid 79' })))];
  const [message, ...others] = await see(all('down'));
  expect([message.title, message.count, others]).toEqual(['Down: 40 replicas', 40, []]);
  expect(message.alerts[0].text).toMatch(
    /^test\/serving\/r10 is down on node-r10 \(8× H100 80GB SXM\) since 20.* UTC \(1h\): Xid 79$/,
  );
  expect(await see(all('up'))).toMatchObject([{ status: 'resolved', count: 40 }]);
});

test('a down replica is not resolved by a restart attempt or by unknown time, but is by its removal', async () => {
  const { see } = await watch('clusters', { when: 'replica_down' });
  const one = (state) => [cluster([replica('r', state)])];
  expect(statuses(await see(one('down')))).toEqual(['firing']);
  for (const state of ['starting', 'unknown', 'down']) expect(await see(one(state))).toEqual([]);
  expect(await see(one('down'), STALE)).toEqual([]);
  expect(await see([], { rejected: [{ id: 'c1', kind: 'server', reason: 'oops' }] })).toEqual([]);
  expect(await see([cluster([])])).toMatchObject([
    { status: 'resolved', alerts: [{ text: 'test/serving/r is no longer listed.' }] },
  ]);
});

test('cluster_degraded notices a replica that was deleted', async () => {
  const { see } = await watch('clusters', { when: 'cluster_degraded', clusters: ['serving'] });
  expect(await see([cluster([replica('a'), replica('b')])])).toEqual([]);
  expect(await see([cluster([replica('a')], { replicas_wanted: 2 })])).toMatchObject([
    { count: 1, alerts: [{ text: expect.stringContaining('with 1 of 2 up') }] },
  ]);
});

test('disk_full does not flap at its limit', async () => {
  const { see } = await watch('clusters', { when: 'disk_full', percent: 90 });
  const events = [];
  for (const disk_used_bytes of [89, 90, 89, 91, 80]) {
    events.push(
      statuses(
        await see([cluster([replica('r', 'up', { gauges: { disk_used_bytes, disk_total_bytes: 100 } })])]),
      ).join(),
    );
  }
  expect(events).toEqual(['', 'firing', '', '', 'resolved']);
});

test('feed_stale waits for a first poll after a pause, and then says why', async () => {
  const { see, look, feed } = await watch('offers', { when: 'feed_stale', sources: ['TEST'] });
  expect(await see([], STALE)).toEqual([]);
  const stoppedMs = Date.now();
  await feed.fail(stoppedMs, 'interrupted', 'Stopped.');
  expect(await look()).toEqual([]);
  await feed.fail(stoppedMs + 1, 'auth', 'Check the key.');
  expect(await look()).toMatchObject([
    { title: 'Not recording: test/offers', alerts: [{ text: expect.stringContaining('Check the key.') }] },
  ]);
  expect(statuses(await see([]))).toEqual(['resolved']);
});

test('feed_stale does not wait if a poll has found only a list that nobody renews', async () => {
  const { see, look, feed, ledger } = await watch('offers', { when: 'feed_stale' });
  expect(await see([], STALE)).toEqual([]);
  await noteDatedAnswer(ledger.db, feed.id, new Date(Date.now() - 86_400_000), new Date());
  expect(await look()).toMatchObject([{ alerts: [{ text: expect.stringContaining('still dated') }] }]);
});

test('time in which no worker looked does not count towards "for"', async () => {
  const { see, look, ledger } = await watch('clusters', { when: 'replica_down', for: '2m' });
  await see([cluster([replica('r', 'down')])]);
  const pretend = (lastLook) =>
    ledger.rows(`update gpuledger_private.alert_rules set evaluated_at = evaluated_at - interval '${lastLook}',
      subjects = regexp_replace(subjects::text, '\\d{13}', '1000')::jsonb`);
  await pretend('1 hour');
  expect(await look()).toEqual([]);
  await pretend('1 second');
  expect(statuses(await look())).toEqual(['firing']);
});

test('workers that look at the same moment make one message', async () => {
  const { feed, look } = await watch('offers', { when: 'in_stock' });
  await feed.record(Date.now() - HOUR_MS, [offer()]);
  expect((await Promise.all([look(), look(), look(), look()])).flat()).toHaveLength(1);
});

test('an alert that the settings no longer cover ends without a message', async () => {
  const { see, ledger } = await watch('offers', { when: 'in_stock' });
  await see([offer(), offer({ gpu: 'B200' })]);
  const { rules, sources } = settingsWith({ when: 'in_stock', gpus: ['B200'] });
  expect(await evaluate(ledger.db, rules[0], sources)).toEqual([]);
  expect(await ledger.column('select ended_as from alert_history order by subject')).toEqual([null, 'dropped']);
  await dropOtherRules(ledger.db, []);
  expect(await ledger.count('alert_history where ended_at is null')).toBe(0);
});

test('a rule that gets another "when" starts afresh', async () => {
  const { see, ledger } = await watch('offers', { when: 'price_below', price_per_gpu_hour: 3 });
  await see([offer()]);
  const { rules, sources } = settingsWith({ when: 'in_stock' });
  expect(statuses(await evaluate(ledger.db, rules[0], sources))).toEqual(['firing']);
  expect(await ledger.column('select condition from alert_history where ended_at is null')).toEqual(['in_stock']);
});

test('a rule that can match nothing is pointed out', async () => {
  const { see, ledger, rule, sources } = await watch('offers', { when: 'in_stock', gpus: ['H10'] });
  await see([offer()]);
  expect(await ruleWarnings(ledger.db, rule, sources)).toEqual(['No GPU "H10" has been recorded. Nearest: H100.']);
  const lonely = settingsWith({ when: 'disk_full' }, { test: { type: 'prime' } });
  expect(await ruleWarnings(ledger.db, lonely.rules[0], lonely.sources)).toEqual(['No source lists clusters.']);
});

test('by default an alert outlasts several polls, and a mistake in a rule is named', () => {
  expect(settingsWith({ when: 'in_stock' }).rules[0]).toMatchObject({ forMs: 0, resolveAfterMs: 600_000 });
  expect(() => settingsWith({ when: 'price_below' })).toThrow(
    'alerts.rule: needs either price_per_gpu_hour or percent_below_usual',
  );
  expect(() => settingsWith({ when: 'in_stock', notify: ['team'] })).toThrow(
    'alerts.rule.notify: there is no channel "team"',
  );
});

test('a rule leaves out reserved offers unless it names their market', async () => {
  const aYear = [offer({ prepaid_hours: 8760, price_per_hour: 1 })];
  const rule = { when: 'price_below', price_per_gpu_hour: 2 };
  expect(await (await watch('offers', rule)).see(aYear)).toEqual([]);
  expect(await (await watch('offers', { ...rule, markets: ['reserved'] })).see(aYear)).toMatchObject([
    { title: 'Low price: H100 80GB SXM reserved' },
  ]);
});

test('a daily source does not make an alert last for days', () => {
  const sources = { quick: { type: 'prime' }, daily: { type: 'prime', interval: '1d' } };
  const minutesFor = (more) => settingsWith({ when: 'in_stock', ...more }, sources).rules[0].resolveAfterMs / 60_000;
  expect([minutesFor({ sources: ['quick'] }), minutesFor({})]).toEqual([10, 15]);
});

test('an alert quotes the extras beside the price', async () => {
  const { see } = await watch('offers', { when: 'in_stock' });
  const [{ alerts }] = await see([offer({ price_per_hour: 1, extras_per_hour: 0.46 })]);
  expect(alerts[0].text).toContain('$1.00 per GPU-hour ($1.00 an hour, plus $0.46 of extras)');
});

test("replica_down finds a replica by its own GPU, in a cluster that has another's", async () => {
  const { see } = await watch('clusters', { when: 'replica_down', gpus: ['h100'] });
  const mixed = cluster([replica('a', 'down', { stated_gpu: { name: 'A100' } }), replica('h', 'down')], {
    stated_gpu: { name: 'A100' },
  });
  expect(await see([mixed])).toMatchObject([{ title: 'Down: test/serving/h' }]);
});

test('price_below converts, and tells again each time that the price falls another tenth', async () => {
  const { see, ledger } = await watch('offers', { when: 'price_below', price_per_gpu_hour: 2.1 });
  await recordRates(ledger, { [new Date().toJSON().slice(0, 10)]: { USD: 1.25 } });
  const titlesAt = async (price_per_hour) =>
    (await see([offer({ price_per_hour, currency: 'EUR' })])).map(({ title }) => title.split(':')[0]);
  const told = [];
  for (const price of [1.8, 1.6, 1.5, 1.44, 1.6, 1.4, 1.2]) told.push(await titlesAt(price));
  expect(told).toEqual([[], ['Low price'], [], ['Lower price'], [], [], ['Lower price']]);
  expect(await ledger.column('select text from alert_history')).toEqual([
    expect.stringContaining('€1.60 ($2.00) per GPU-hour'),
  ]);
});

test.each([{ when: 'in_stock' }, { when: 'price_below', price_per_gpu_hour: 3 }])(
  '$when stays as it was while its offer is stale, also after six hours',
  async (rule) => {
    const { see, look, ledger } = await watch('offers', rule);
    const other = await feedOf(ledger, 'offers', { source: 'other', staleAfterMs: 30 * DAY_MS });
    await other.record(Date.now() - DAY_MS, [offer()]);
    expect(statuses(await see([offer({ stock: 'unavailable' })]))).toEqual(['firing']);
    await other.record(Date.now() - DAY_MS / 2, [offer()], STALE);
    expect(await ledger.column('select in_stock from stock_at(now())')).toEqual([false]);
    expect(await look()).toEqual([]);
    await other.record(Date.now() - 1000, []);
    expect(statuses(await look())).toEqual(['resolved']);
  },
);

test.each([
  [{ when: 'in_stock', markets: ['list'] }, []],
  [{ when: 'price_below', price_per_gpu_hour: 3 }, []],
  [{ when: 'price_below', price_per_gpu_hour: 3, markets: ['list'] }, ['firing']],
])('on a list price, %j gives %j', async (rule, expected) => {
  const { see } = await watch('offers', rule);
  expect(statuses(await see([offer({ market: 'list' })]))).toEqual(expected);
});

const titles = (messages) => messages.map(({ title }) => title);

test('a cluster that goes from degraded to down says so, and maintenance is worded as such', async () => {
  const { see } = await watch('clusters', { when: 'cluster_degraded' });
  const pair = (a, b) => see([cluster([replica('a', a), replica('b', b)])]);
  expect(titles(await pair('up', 'down'))).toEqual(['Degraded: test/serving']);
  expect(await pair('down', 'down')).toMatchObject([{ status: 'firing', title: 'Now down: test/serving' }]);
  expect(await pair('up', 'down')).toEqual([]);
  expect(titles(await pair('down', 'down'))).toEqual(['Now down: test/serving']);
  expect((await pair('maintenance', 'maintenance'))[0].alerts[0].text).toMatch(/^test\/serving is in maintenance/);
});

const SERVING = cluster([replica('a'), replica('b', 'down')]);
const STOPPED = cluster([], { verdict: 'stopped', status_reason: 'out of credit' });

test.each([
  ['vanishes', [], /^test\/serving is gone since .* UTC \(1h\), and last had 1 replica up\.$/],
  ['stops', [STOPPED], /^test\/serving is stopped since .*: out of credit$/],
])('cluster_gone fires when a cluster %s, and resolves only when it serves again', async (_, after, text) => {
  const { see } = await watch('clusters', { when: 'cluster_gone', regions: ['us-east'], gpus: ['h100'] });
  expect(await see([SERVING])).toEqual([]);
  expect(await see(after)).toMatchObject([
    { title: 'Gone: test/serving', alerts: [{ text: expect.stringMatching(text) }] },
  ]);
  expect(await see(after, STALE)).toEqual([]);
  expect(await see([cluster([replica('c', 'not_ready', { created_at: new Date() })])])).toEqual([]);
  expect(await see([cluster([replica('c')])])).toMatchObject([
    { status: 'resolved', alerts: [{ text: 'test/serving is back, and is up.' }] },
  ]);
});

test('a cluster is not gone if it never served, or is unread, stale, retired or outside the filters', async () => {
  const { see, look, ledger, feed } = await watch('clusters', { when: 'cluster_gone', regions: ['us-east'] });
  const elsewhere = cluster([replica('e', 'up', { region: 'eu' })], { cluster_id: 'c2', cluster: 'eu' });
  const unborn = cluster([replica('u', 'down')], { cluster_id: 'c3', cluster: 'unborn' });
  expect(await see([SERVING, elsewhere, unborn])).toEqual([]);
  expect(await see([], { rejected: [{ id: 'c1', kind: 'server', reason: 'oops' }] })).toEqual([]);
  expect(await see([SERVING], STALE)).toEqual([]);
  await serveOnly(ledger.db, [], 'gpuledger.yaml');
  expect(await look()).toEqual([]);
  await serveOnly(ledger.db, [feed.id], 'gpuledger.yaml');
  await feed.record(Date.now() + 5, []);
  expect(await look()).toEqual([]);
});

test('cluster_gone resolves for a cluster that is made again, or is no longer expected back', async () => {
  const { see, ledger, sources } = await watch('clusters', { when: 'cluster_gone' });
  await see([SERVING]);
  await see([]);
  expect((await see([{ ...SERVING, cluster_id: 'c2' }]))[0].alerts[0].text).toContain('is back, under a new id');
  expect(await see([])).toMatchObject([{ status: 'firing', count: 1 }]);
  const [impatient] = settingsWith({
    when: 'cluster_gone',
    forget_after: '30m',
    resolve_after: '0s',
    gather: '0s',
  }).rules;
  expect(await evaluate(ledger.db, impatient, sources)).toMatchObject([
    { status: 'resolved', alerts: [{ text: 'test/serving is no longer expected back.' }] },
  ]);
});

test.each([
  ['clusters', { clusters: ['SERVING'] }, true],
  ['clusters', { clusters: ['c1'], gpus: ['h100'], regions: ['us-east'], sources: ['test'] }, true],
  ['clusters', { clusters: ['serving'], gpus: ['b200'] }, false],
  ['clusters', { markets: ['on_demand'] }, false],
  ['clusters', { nodes: ['NODE-b'] }, true],
  ['clusters', { nodes: ['node-a'] }, false],
  [
    'offers',
    { gpus: ['h100'], providers: ['Acme'], markets: ['on_demand'], countries: ['us'], max_gpu_count: 1 },
    true,
  ],
  ['offers', { min_gpu_count: 8 }, false],
  ['offers', { clusters: ['serving'] }, false],
])('on %s, a silence of %j mutes: %s', async (kind, filters, isMuted) => {
  const { see, ledger } = await watch(kind, { when: kind === 'offers' ? 'in_stock' : 'replica_down' });
  await startSilence(ledger.db, { rules: null, filters, reason: null }, HOUR_MS);
  expect(await see([kind === 'offers' ? offer() : SERVING])).toHaveLength(isMuted ? 0 : 1);
});

test.each([
  [{ gpus: ['l4'], regions: ['eu'] }, true],
  [{ gpus: ['l4'], regions: ['us-east'] }, false],
])('a silence of %j covers a cluster only if a query would find it: %s', async (filters, isFound) => {
  const { see, ledger } = await watch('clusters', { when: 'cluster_degraded' });
  await startSilence(ledger.db, { rules: null, filters, reason: null }, HOUR_MS);
  const small = replica('b', 'down', { region: 'eu', stated_gpu: { name: 'L4' } });
  expect(await see([cluster([replica('a'), small])])).toHaveLength(isFound ? 0 : 1);
  expect(await select(ledger.db, 'fleet_at', { ...filters, at: sql`now()` })).toHaveLength(isFound ? 1 : 0);
});

test('a silence takes in a report that is being gathered, although its subject is now unknown', async () => {
  const { see, ledger, sources } = await watch('clusters', { when: 'replica_down', gather: '1h' });
  const states = (...each) => [cluster(each.map((state, id) => replica(`r${id}`, state)))];
  await see(states('down', 'up'));
  await see(states('down', 'down'));
  await see(states('down', 'down'), STALE);
  await startSilence(ledger.db, { rules: null, filters: { regions: ['us-east'] }, reason: null }, HOUR_MS);
  const [impatient] = settingsWith({ when: 'replica_down', gather: '0s' }).rules;
  expect(await evaluate(ledger.db, impatient, sources)).toEqual([]);
});

const ODD = cluster([replica('a/b "c"', 'down')], { cluster: 'x/y (c1)' });
const ODD_LABELS = { source: 'test', cluster_id: 'c1', cluster: 'x/y (c1)' };

test.each([
  ['in_stock', 'offers', offer(), { gpu: 'H100 80GB SXM', market: 'on_demand' }],
  ['cluster_degraded', 'clusters', ODD, ODD_LABELS],
  ['replica_down', 'clusters', ODD, { ...ODD_LABELS, replica_id: 'a/b "c"', node_id: 'node-a/b "c"' }],
])('%s has the same labels in its messages and in the views', async (when, kind, item, labels) => {
  const { see, ledger } = await watch(kind, { when });
  const [firing] = await see([item]);
  const inViews = await ledger.column('select labels from firing_alerts union all select labels from alert_history');
  const [resolved] = await see([]);
  expect([firing.alerts[0].labels, ...inViews, resolved.alerts[0].labels]).toEqual([labels, labels, labels, labels]);
});

test('under a silence the history is recorded, and what still fires is told at its end', async () => {
  const { see, look, ledger } = await watch('clusters', { when: 'replica_down' });
  await startSilence(ledger.db, { rules: ['another'], filters: {}, reason: null }, HOUR_MS);
  const id = await startSilence(ledger.db, { rules: ['rule'], filters: {}, reason: 'new drivers' }, HOUR_MS);
  expect(await see([cluster([replica('a', 'down'), replica('b', 'down')])])).toEqual([]);
  expect(await see([SERVING])).toEqual([]);
  expect(await ledger.column('select ended_as from alert_history order by subject')).toEqual(['resolved', null]);
  expect(await ledger.column('select subject from silenced_alerts')).toEqual(['test/serving/b']);
  expect([await endSilence(ledger.db, id), await endSilence(ledger.db, id)]).toEqual([true, false]);
  expect(await ledger.count('silenced_alerts')).toBe(0);
  expect(titles(await look())).toEqual(['Down: test/serving/b']);
});

test('what is gathered is kept in the ledger, and is sent once by workers that never saw it fire', async () => {
  const { see, ledger, sources } = await watch('clusters', { when: 'replica_down', gather: '1h' });
  const down = (count) => see([cluster(range(0, 3).map((id) => replica(`r${id}`, id < count ? 'down' : 'up')))]);
  expect([await down(1), await down(2), await down(3)].map(titles)).toEqual([['Down: test/serving/r0'], [], []]);
  await ledger.rows("update gpuledger_private.alert_rules set sent_at = sent_at - interval '1 hour'");
  const workers = range(0, 3).map(() => evaluate(ledger.db, settingsWith({ when: 'replica_down' }).rules[0], sources));
  expect(titles((await Promise.all(workers)).flat())).toEqual(['Down: 2 replicas']);
});

test('an end that is being gathered is still told after the rule is narrowed to other clusters', async () => {
  const { see, ledger, sources } = await watch('clusters', { when: 'replica_down', gather: '1h' });
  await see([SERVING]);
  expect(await see([cluster([replica('a'), replica('b')])])).toEqual([]);
  const [narrowed] = settingsWith({ when: 'replica_down', clusters: ['other'], gather: '0s' }).rules;
  expect(await evaluate(ledger.db, narrowed, sources)).toMatchObject([{ status: 'resolved', count: 1 }]);
});

test.each([
  ['us-east', ['firing']],
  ['eu', []],
])('a cluster that loses every replica is found by where they were, so a rule on %s gives %j', async (region, told) => {
  const { see } = await watch('clusters', { when: 'cluster_degraded', regions: [region] });
  expect(await see([cluster([replica('a')], { replicas_wanted: 1 })])).toEqual([]);
  expect((await see([cluster([], { replicas_wanted: 1 })])).map(({ status }) => status)).toEqual(told);
});

/** The source `other` lists an offer, and `breakOther` makes it stale. */
async function watchTwoSources(rule) {
  const watched = await watch('offers', rule);
  const other = await feedOf(watched.ledger, 'offers', { source: 'other', staleAfterMs: 30 * DAY_MS });
  let timeMs = Date.now() - HOUR_MS;
  const seeOther = async (more) =>
    (await other.record(timeMs++, [offer({ price_per_hour: 1 })], more)) && watched.look();
  expect(statuses(await seeOther())).toEqual(['firing']);
  return { ...watched, breakOther: () => seeOther(STALE), mendOther: () => seeOther() };
}

describe.each([{ when: 'in_stock' }, { when: 'price_below', price_per_gpu_hour: 3 }])(
  'while $when is held by a broken source',
  (rule) => {
    test('it says why, and tells each time that an offer appears at a working one', async () => {
      const { see, breakOther, ledger } = await watchTwoSources(rule);
      await breakOther();
      expect(await ledger.column('select held_because from firing_alerts')).toEqual([
        expect.stringContaining('offers from other'),
      ]);
      for (const _ of range(0, 2)) {
        expect(await see([offer()])).toMatchObject([
          { status: 'firing', alerts: [{ text: expect.stringContaining('through test') }] },
        ]);
        expect(await see([offer()])).toEqual([]);
        expect(await ledger.column('select held_because from firing_alerts')).toEqual([null]);
        expect(await see([])).toEqual([]);
      }
    });

    test('the return of an offer that had only gone stale is no news', async () => {
      const { see, breakOther, mendOther } = await watchTwoSources(rule);
      await see([offer()], STALE);
      await breakOther();
      expect(await see([offer()])).toEqual([]);
      await see([]);
      expect(await mendOther()).toEqual([]);
    });

    test('an offer that drops out for less than resolve_after is no news', async () => {
      const { see, breakOther } = await watchTwoSources({ ...rule, resolve_after: '1h' });
      await see([offer()]);
      await breakOther();
      await see([]);
      expect(await see([offer()])).toEqual([]);
    });
  },
);

test('a low price is not over because its exchange rate has run out', async () => {
  const { see, look, ledger } = await watch('offers', { when: 'price_below', price_per_gpu_hour: 2 });
  const euros = (price_per_hour) => [offer({ price_per_hour, currency: 'EUR' })];
  await recordRates(ledger, { [new Date().toJSON().slice(0, 10)]: { USD: 1.25 } });
  expect(statuses(await see(euros(1)))).toEqual(['firing']);
  await ledger.rows('update gpuledger_private.rates set date = date - 10');
  expect(await look()).toEqual([]);
  expect(await ledger.column('select held_because from firing_alerts')).toEqual([expect.stringContaining('EUR')]);
  expect(statuses(await see(euros(9)))).toEqual(['resolved']);
});

test('a price limit says which offers it has no exchange rate for, until it has one', async () => {
  const { see, look, ledger } = await watch('offers', { when: 'price_below', price_per_gpu_hour: 2, currency: 'EUR' });
  const warnings = async () => (await ruleFindings(ledger.db)).map(({ text }) => text);
  await look();
  expect(await warnings()).toEqual([expect.stringMatching(/limit is in EUR.*ecb/)]);
  await see([offer()], STALE);
  expect(await warnings()).toEqual([expect.stringMatching(/limit is in EUR/)]);
  await see([offer({ price_per_hour: 1 }), offer({ cloud_id: 'euros', currency: 'EUR' })]);
  expect(await warnings()).toEqual([expect.stringMatching(/offers in USD.*rate to EUR/)]);
  await recordRates(ledger, { [new Date().toJSON().slice(0, 10)]: { USD: 1.25 } });
  expect(statuses(await look())).toEqual(['firing']);
  expect(await warnings()).toEqual([]);
});

test('a replica that its cluster no longer tells of keeps its alert, which says why', async () => {
  const { see, ledger } = await watch('clusters', { when: 'replica_down' });
  await see([SERVING]);
  await ledger.rows('update gpuledger_private.feeds set fresh_until = now()');
  expect(await see([cluster(null, { verdict: 'up' })])).toEqual([]);
  expect(await ruleFindings(ledger.db)).toEqual([
    { isFailure: false, text: expect.stringMatching(/test\/serving\/b is held.*still reports its cluster/) },
  ]);
  expect(statuses(await see([cluster([replica('b')])]))).toEqual(['resolved']);
  expect(await ruleFindings(ledger.db)).toEqual([]);
});

const NAMESAKE = { ...SERVING, cluster_id: 'c2' };

test('two clusters of one name have an alert each, and are told apart by their ids', async () => {
  const { see, ledger } = await watch('clusters', { when: 'replica_down' });
  const [{ alerts }] = await see([SERVING, NAMESAKE]);
  expect(alerts.map(({ subject }) => subject)).toEqual(['test/serving (c1)/b', 'test/serving (c2)/b']);
  expect(titles(await see([cluster([replica('b')]), NAMESAKE]))).toEqual(['No longer down: test/serving (c1)/b']);
  expect(await ledger.column('select subject from firing_alerts')).toEqual(['test/serving (c2)/b']);
});

test('a cluster that is gone is not replaced by a namesake that ran beside it', async () => {
  const { see } = await watch('clusters', { when: 'cluster_gone' });
  await see([SERVING]);
  await see([SERVING, NAMESAKE]);
  expect(titles(await see([NAMESAKE]))).toEqual(['Gone: test/serving (c1)']);
});

test('a new cluster replaces one of those that are gone, whatever it is called later', async () => {
  const { see } = await watch('clusters', { when: 'cluster_gone' });
  const successor = { ...SERVING, cluster_id: 'c3' };
  await see([SERVING, NAMESAKE]);
  expect(await see([])).toMatchObject([{ status: 'firing', count: 2 }]);
  expect(await see([successor])).toMatchObject([{ status: 'resolved', count: 1 }]);
  expect(await see([{ ...successor, cluster: 'renamed' }])).toEqual([]);
});

test.each([
  ['replica_down', SERVING],
  ['cluster_degraded', SERVING],
  ['cluster_gone', STOPPED],
])('%s goes on through a rename, also if another cluster takes the name that it filters by', async (when, troubled) => {
  const { see, ledger } = await watch('clusters', { when, clusters: ['serving'] });
  const renamed = { ...troubled, cluster: 'renamed' };
  await see([cluster([replica('a')])]);
  expect(statuses(await see([troubled]))).toEqual(['firing']);
  expect(await see([renamed])).toEqual([]);
  expect(await see([renamed, cluster([replica('a')], { cluster_id: 'c2' })])).toEqual([]);
  expect(await ledger.column('select ended_at from alert_history')).toEqual([null]);
});

test('a silence goes on through a rename, and covers no namesake that it does not name', async () => {
  const { see, ledger } = await watch('clusters', { when: 'cluster_degraded' });
  await startSilence(ledger.db, { rules: null, filters: { clusters: ['serving'] }, reason: null }, HOUR_MS);
  const other = { ...NAMESAKE, cluster: 'renamed' };
  expect(titles(await see([SERVING, other]))).toEqual(['Degraded: test/renamed']);
  expect(await see([{ ...SERVING, cluster: 'renamed' }, other])).toEqual([]);
  const healthy = cluster([replica('a')], { cluster_id: 'c3' });
  // The silence began while the first cluster had the name.
  await ledger.rows("update gpuledger_private.silences set started_at = now() - interval '2 hours'");
  expect(await see([{ ...SERVING, cluster: 'renamed' }, other, healthy])).toEqual([]);
  expect(await ledger.column('select subject from silenced_alerts')).toEqual(['test/renamed (c1)']);
});

test('clusters of one name and one id in two sources are told apart', async () => {
  const { see, ledger } = await watch('clusters', { when: 'cluster_degraded' });
  const other = await feedOf(ledger, 'clusters', { source: 'other', staleAfterMs: 30 * DAY_MS });
  await other.record(Date.now() - HOUR_MS, [SERVING]);
  const [{ alerts }] = await see([SERVING]);
  const texts = [expect.stringMatching(/^other\/serving is/), expect.stringMatching(/^test\/serving is/)];
  expect(alerts.map(({ text }) => text).sort()).toEqual(texts);
  expect(await ledger.column('select text from firing_alerts order by text')).toEqual(texts);
});
