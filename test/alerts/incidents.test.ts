import { expect, test } from 'vitest';
import { dropOtherRules, evaluate } from '../../src/alerts/evaluate.ts';
import { startSilence } from '../../src/alerts/silences.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { removeSource } from '../../src/app/source-history.ts';
import { HOUR_MS } from '../../src/model/duration.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { KEYS } from '../support/provider.ts';

/** Nothing is delivered here. `events` reads the pager's outbox, and numbers its incidents as they appear. */
async function watch(when = 'replica_down') {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  const channels = {
    pager: { type: 'pagerduty', routing_key_env: 'KEY', base_url: 'http://127.0.0.1:1' },
    hook: { type: 'webhook', url_env: 'HOOK' },
  };
  function look(more) {
    const rule = { when, for: '0s', resolve_after: '0s', gather: '0s', notify: ['pager', 'hook'], ...more };
    const file = { sources: { test: { type: 'openrelay' } }, channels, alerts: { rule } };
    const { rules, sources } = buildSettings(file, 'test', { ...KEYS, KEY: 'key', HOOK: 'http://127.0.0.1:1' });
    return evaluate(ledger.db, rules[0], sources);
  }
  let timeMs = Date.now() - HOUR_MS;
  async function down(ids) {
    await feed.record(timeMs++, [cluster([...'abc'].map((id) => replica(id, ids.includes(id) ? 'down' : 'up')))]);
    await look();
  }
  const sentTo = (channel) =>
    ledger.column('select message from gpuledger_private.outbox where channel = $1 order by position', channel);
  async function events() {
    const messages = await sentTo('pager');
    const incidents = [...new Set(messages.map(({ incident }) => incident))];
    return messages.map(({ status, incident }) => `${status} ${incidents.indexOf(incident) + 1}`);
  }
  return { ledger, look, down, sentTo, events };
}

test('subjects that fired together share an incident, which closes with the last of them', async () => {
  const { down, events, sentTo } = await watch();
  for (const ids of ['ab', 'abc', 'bc']) await down(ids);
  expect(await events()).toEqual(['firing 1', 'firing 2']);
  await down('');
  expect(await events()).toEqual(['firing 1', 'firing 2', 'resolved 1', 'resolved 2']);
  for (const message of await sentTo('hook'))
    expect(Object.keys(message).sort()).toEqual(['alerts', 'count', 'id', 'rule', 'status', 'time', 'title', 'when']);
});

test('a cluster that goes down pages again, in an incident that replaces the first', async () => {
  const { down, events } = await watch('cluster_degraded');
  for (const ids of ['a', 'abc', '']) await down(ids);
  expect(await events()).toEqual(['firing 1', 'firing 2', 'resolved 1', 'resolved 2']);
});

test('a reminder goes to the incidents that are open, and opens no other', async () => {
  const { down, look, ledger, events } = await watch();
  for (const ids of ['a', 'ab']) await down(ids);
  await ledger.rows(`update gpuledger_private.alert_rules
    set subjects = regexp_replace(subjects::text, '"atMs": \\d+', '"atMs": 0')::jsonb`);
  expect(await look({ repeat: '4h' })).toMatchObject([{ title: 'Down: 2 replicas (reminder)' }]);
  await down('');
  expect(await events()).toEqual(['firing 1', 'firing 2', 'firing 1', 'firing 2', 'resolved 1', 'resolved 2']);
});

test.each([
  ['its rule leaves the settings', ({ ledger }) => dropOtherRules(ledger.db, [])],
  ['its rule no longer covers it', ({ look }) => look({ clusters: ['other'], notify: ['hook'] })],
  ['its source is removed', ({ ledger, look }) => removeSource(ledger.db, 'test').then(() => look())],
  [
    'it resolves under a silence',
    ({ ledger, down }) => startSilence(ledger.db, { rules: null, filters: {} }, HOUR_MS).then(() => down('')),
  ],
])('an incident is closed when %s', async (_, end) => {
  const watched = await watch();
  await watched.down('a');
  await end(watched);
  expect(await watched.events()).toEqual(['firing 1', 'resolved 1']);
  await dropOtherRules(watched.ledger.db, []);
  expect(await watched.events()).toHaveLength(2);
});
