/** What the kubernetes collector remembers of a node. Each poll builds its source anew, as a restarted worker would. */
import { expect, test } from 'vitest';
import { freshLedger } from '../support/ledger.ts';
import { gpuNode, gpuStatus, H100_LABELS } from '../support/nodes.ts';
import { poller, serveHttp } from '../support/provider.ts';

async function watchNode() {
  const ledger = await freshLedger();
  let items = [];
  const base_url = await serveHttp(() => ({ body: { kind: 'NodeList', items } }));
  async function see(node, settings) {
    items = [node];
    expect(await poller(ledger, { type: 'kubernetes', base_url, ...settings })()).toMatchObject({ outcome: 'ok' });
    return (await ledger.rows('select * from replicas_now'))[0];
  }
  return { ledger, see };
}

test('a node stays a GPU node, with its GPU and count, when its labels and resources vanish', async () => {
  const { see } = await watchNode();
  await see(gpuNode('a'));
  for (let poll = 0; poll < 2; poll++) {
    expect(await see(gpuNode('a', {}, {}))).toMatchObject({ state: 'down', gpu: 'H100 80GB SXM', gpu_count: 8 });
  }
});

test('a restart of the device plugin does not hide a lost GPU, but a new Node of that name starts afresh', async () => {
  const { see } = await watchNode();
  await see(gpuNode('a'));
  const short = gpuNode('a', { ...H100_LABELS, 'nvidia.com/gpu.count': '7' }, gpuStatus(7));
  expect(await see(short)).toMatchObject({ gpu_count: 8, status_reason: 'GPUs are missing: 7 of 8 are present' });
  short.metadata.creationTimestamp = '2025-02-01T00:00:00Z';
  expect(await see(short)).toMatchObject({ gpu_count: 7, state: 'up' });
});

test('shares are not remembered as GPUs when the labels come late or go away', async () => {
  const { see } = await watchNode();
  const [bare, shared] = [{}, { ...H100_LABELS, 'nvidia.com/gpu.replicas': '10' }];
  await see(gpuNode('a', bare, gpuStatus(80)));
  for (const labels of [shared, bare, H100_LABELS, shared]) {
    expect(await see(gpuNode('a', labels, gpuStatus(80)))).toMatchObject({ gpu_count: 8, state: 'up' });
  }
});

test('a wrong gpus_per_replica is not remembered', async () => {
  const { see } = await watchNode();
  expect(await see(gpuNode('a'), { gpus_per_replica: 16 })).toMatchObject({ gpu_count: 16, state: 'down' });
  expect(await see(gpuNode('a'))).toMatchObject({ gpu_count: 8, state: 'up' });
});

test('a message that counts the seconds starts no new span', async () => {
  const { see } = await watchNode();
  const failing = (message) =>
    gpuNode('a', H100_LABELS, { conditions: [{ type: 'Ready', status: 'False', reason: 'KubeletNotReady', message }] });
  const first = await see(failing('PLEG was last active 3m ago'));
  expect(first.status_reason).toBe('Ready is False (KubeletNotReady): PLEG was last active 3m ago');
  expect(await see(failing('PLEG was last active 4m ago'))).toMatchObject({ status_reason: first.status_reason });
});

test('the downtime before a removal is kept', async () => {
  const { ledger, see } = await watchNode();
  const broken = gpuNode('a', H100_LABELS, gpuStatus(8, 7));
  await see(broken);
  const spec = { taints: [{ key: 'karpenter.sh/disrupted' }] };
  expect(await see({ ...broken, spec })).toMatchObject({ state: 'stopped' });
  expect(await ledger.count('outages')).toBe(1);
});
