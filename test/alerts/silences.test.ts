import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { readSilenceRequest } from '../../src/alerts/silence-requests.ts';
import { endSilence, startSilence } from '../../src/alerts/silences.ts';
import { HOUR_MS } from '../../src/model/duration.ts';
import { subjectPath } from '../../src/model/page-paths.ts';
import { firingAlerts } from '../../src/queries/alerts.ts';
import { watchReplicas } from '../support/alerting.ts';
import { cluster, replica } from '../support/items.ts';

const formFor = (labels, more) => ({ rule: 'rule', labels: JSON.stringify(labels), for: '2h', ...more });

test('a silence covers one alert, a cluster or a source, and shows at once when it starts and ends', async () => {
  const { ledger, start, see, inbox } = await watchReplicas();
  await start({ hook: { type: 'webhook', url_env: 'URL' } });
  const fleet = (ids) =>
    ['c1', 'C1'].map((cluster_id) =>
      cluster(
        [...ids].map((id) => replica(id, 'down', { node_id: `n-${id}` })),
        { cluster_id },
      ),
    );
  await see(fleet('ab'));
  const covered =
    "select concat(labels ->> 'cluster_id', labels ->> 'replica_id') collate \"C\" from silenced_alerts order by 1";
  async function coveredBy({ silence, durationMs = HOUR_MS }) {
    const id = await startSilence(ledger.db, silence, durationMs);
    const found = await ledger.column(covered);
    expect(await ledger.count(`firing_alerts where silence_ids = '{${id}}'`)).toBe(found.length);
    await endSilence(ledger.db, id);
    expect(await ledger.column(covered)).toEqual([]);
    return found;
  }
  const labels = { source: 'test', cluster_id: 'c1', cluster: 'serving', replica_id: 'a' };
  expect(await coveredBy(readSilenceRequest(formFor(labels)))).toEqual(['c1a']);
  expect(await coveredBy(readSilenceRequest(formFor(labels, { scope: 'cluster' })))).toEqual(['c1a', 'c1b']);
  expect(await coveredBy(readSilenceRequest(formFor(labels, { scope: 'source' })))).toHaveLength(4);
  expect(await coveredBy(readSilenceRequest(formFor(labels, { rule: 'other' })))).toEqual([]);
  expect(await coveredBy(readSilenceRequest(formFor({ source: 'test' })))).toEqual([]);
  expect(await coveredBy({ silence: { filters: { regions: ['us-east'], nodes: ['n-b'] } } })).toEqual(['C1b', 'c1b']);

  await startSilence(ledger.db, readSilenceRequest(formFor({ ...labels, replica_id: 'c' })).silence, HOUR_MS);
  await see(fleet('abc'));
  expect(inbox.taken.at(-1)).toMatchObject({ count: 1, alerts: [{ labels: { cluster_id: 'C1', replica_id: 'c' } }] });
});

test('a firing alert follows its replica to another node, and a mere check stores nothing new', async () => {
  const { ledger, start, see, tick } = await watchReplicas();
  await start({});
  const downOn = (node_id, more) => see([cluster([replica('a', 'down', { node_id })])], more);
  await downOn('n1');
  await downOn('n/2');
  const stored = () => ledger.column('select subjects from gpuledger_private.alert_rules');
  const before = await stored();
  await tick();
  expect(await stored()).toEqual(before);

  await downOn('n/2', { staleAfterMs: 1 });
  const [firing] = await firingAlerts(ledger.db);
  expect(firing.text).toContain('is down on n/2');
  expect(firing.text).not.toContain('since');
  expect(+firing.since).toBeLessThan(+firing.fired_at);
  const history = await ledger.column('select labels from alert_history');
  expect([firing.labels, ...history].map(subjectPath)).toEqual(['nodes/test/n%2F2', 'nodes/test/n1']);
});

test('a shell reads the command for a silence as it was meant', () => {
  const odd = `it's "a,b" $HOME \\ *`;
  const { command } = readSilenceRequest(formFor({ source: 's', cluster_id: odd }, { for: '1h 30m', reason: odd }));
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
  expect(words.trimEnd().split('\n').slice(2)).toEqual([
    '--rules',
    'rule',
    '--label',
    'source=s',
    '--label',
    `cluster_id=${odd}`,
    '--for',
    '1h 30m',
    '--reason',
    odd,
  ]);
});

test.each([
  [{ for: '2y' }, 'for: must be 365d or less.'],
  [{ for: '' }, 'is not a duration'],
  [{ labels: '{' }, 'labels: must be JSON.'],
  [{ labels: '{}' }, 'These labels name no alert.'],
  [{ labels: JSON.stringify({ source: '\ud800' }) }, 'labels.source: must be text.'],
  [{ scope: 'cluster' }, 'These labels name no cluster.'],
])('a request for a silence with %j is refused', (more, message) => {
  expect(() => readSilenceRequest(formFor({ source: 's', feed: 'f' }, more))).toThrow(message);
});
