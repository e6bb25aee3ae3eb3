/** The list of pods is an extra. It must cost the nodes' history nothing, and none of its secrets may get out. */
import { expect, test } from 'vitest';
import { freshLedger } from '../support/ledger.ts';
import { gpuNode, gpuPod } from '../support/nodes.ts';
import { poller, serveHttp } from '../support/provider.ts';
import { save } from '../support/saving.ts';

const POD = gpuPod('train', 'a', 3);
const page = (items, next) => ({ body: { kind: 'PodList', metadata: { continue: next }, items } });

/** Serves one node. `api.pods` answers for its pods. */
async function serveCluster(pods) {
  const api = { pods, podRequests: 0 };
  const base_url = await serveHttp(({ url }) => {
    if (url.startsWith('/api/v1/nodes')) return { body: { kind: 'NodeList', items: [gpuNode('a')] } };
    api.podRequests++;
    return api.pods(url);
  });
  return { api, source: { type: 'kubernetes', base_url, requests_per_second: 10_000 } };
}

const FAILURES = {
  'is forbidden': () => ({ status: 403, body: { message: 'must-not-leak' } }),
  'is not served': () => ({ status: 404, body: 'must-not-leak' }),
  'is put off for long': () => ({ status: 429, headers: { 'retry-after': '600' }, body: {} }),
  'is cut off': () => ({ body: JSON.stringify(page([POD]).body).slice(0, -5) }),
  'expires after a page': (url) => (url.includes('continue') ? { status: 410, body: {} } : page([POD], 'second')),
  'has something else': () => page([POD, { note: 'must-not-leak' }]),
};

test('if the list of pods fails, use is unknown and the polls are ok, and no secret reaches the log', async () => {
  const ledger = await freshLedger();
  const { api, source } = await serveCluster();
  // A process logs each warning once for each source, so this one has a name of its own.
  const poll = poller(ledger, source, 'failing-pods');
  for (const [name, failure] of Object.entries(FAILURES)) {
    const counts = [];
    for (const pods of [() => page([POD]), failure]) {
      api.pods = pods;
      expect(await poll(), name).toMatchObject({ outcome: 'ok', error: null });
      counts.push(...(await ledger.column('select gpus_allocated from replicas_now')));
    }
    expect(counts, name).toEqual([3, null]);
  }
  const history = await ledger.rows('select * from replica_history');
  expect(history).toHaveLength(1);
  expect(JSON.stringify(poll.lines)).toContain('deploy/kubernetes-rbac.yaml');
  expect(JSON.stringify([history, poll.lines])).not.toContain('must-not-leak');
});

test('a list of pods that hangs leaves the poll ok', async () => {
  const ledger = await freshLedger();
  const { source } = await serveCluster(() => undefined);
  expect(await poller(ledger, { ...source, interval: '1s', stale_after: '4s' })()).toMatchObject({ outcome: 'ok' });
  expect(await ledger.rows('select state, gpus_allocated from replicas_now')).toEqual([
    { state: 'up', gpus_allocated: null },
  ]);
});

test('more pods than a poll may read leave use unknown, and are not asked for at every poll', async () => {
  const ledger = await freshLedger();
  const { api, source } = await serveCluster(() => page(Array(80_001).fill({ spec: {} })));
  const poll = poller(ledger, source);
  for (let count = 0; count < 3; count++) expect(await poll()).toMatchObject({ outcome: 'ok' });
  expect(await ledger.column('select gpus_allocated from replicas_now')).toEqual([null]);
  expect(api.podRequests).toBe(2);
});

test('a saved answer has the GPUs of pods, and nothing else of them', async () => {
  const [container] = POD.spec.containers;
  const pod = {
    metadata: { name: 'must-not-leak', annotations: { note: 'must-not-leak' } },
    spec: { ...POD.spec, containers: [{ ...container, args: ['must-not-leak'] }] },
  };
  const { api, source } = await serveCluster(() => page([pod]));
  const { text, saved } = await save(source);
  expect(saved.expected.rows).toMatchObject([{ gpus_allocated: 3 }]);
  expect(text).not.toMatch(/must-not-leak|WAREHOUSE/);
  for (const [name, failure] of Object.entries(FAILURES)) {
    api.pods = failure;
    expect((await save(source)).text, name).not.toContain('must-not-leak');
  }
});
