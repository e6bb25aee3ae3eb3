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

const [WHOLE, SHARED, SLICE] = ['nvidia.com/gpu', 'nvidia.com/gpu.shared', 'nvidia.com/mig-3g.40gb'];
const GKE = { 'cloud.google.com/gke-accelerator': 'nvidia-a100-80gb' };
const GKE_SHARED = { ...GKE, 'cloud.google.com/gke-max-shared-clients-per-gpu': '2' };
const P4DE = { 'node.kubernetes.io/instance-type': 'p4de.24xlarge' };
const a100 = (count, replicas = 1, suffix = '') => ({
  'nvidia.com/gpu.product': `NVIDIA-A100-SXM4-80GB${suffix}`,
  'nvidia.com/gpu.count': String(count),
  'nvidia.com/gpu.replicas': String(replicas),
});
const mig = (profile, count) => a100(count, 1, `-MIG-${profile}`);
/** The resource named `dead` has nothing allocatable. */
const offering = (capacity, dead) => ({ capacity, allocatable: { ...capacity, ...(dead && { [dead]: 0 }) } });

// Each step has the node's labels and status, and then the state and count that are recorded.
test.each(
  Object.entries({
    'a time-sliced node that loses a GPU is down': [
      [a100(2, 2), gpuStatus(4), 'up 2'],
      [a100(1, 2), gpuStatus(2), 'down 2'],
    ],
    'so is one with only the labels of GKE': [
      [GKE_SHARED, gpuStatus(4), 'up 2'],
      [GKE_SHARED, gpuStatus(2), 'down 2'],
    ],
    'so is one with mixed MIG': [
      [a100(8), offering({ [WHOLE]: 7, [SLICE]: 2 }), 'up 8'],
      [a100(7), offering({ [WHOLE]: 6, [SLICE]: 2 }), 'down 8'],
    ],
    'capacity never raises the count of a label': [
      [{ ...GKE, ...a100(8, 10) }, gpuStatus(80), 'up 8'],
      [GKE, gpuStatus(80), 'up 8'],
      [{ ...GKE, ...a100(8) }, gpuStatus(8), 'up 8'],
    ],
    'a label replaces the count of capacity': [
      [{}, gpuStatus(56), 'up 56'],
      [a100(8), gpuStatus(8), 'up 8'],
    ],
    'fewer slices than would fit are no fault': [
      [{ ...P4DE, ...mig('1g.10gb.me', 8) }, gpuStatus(8), 'up 8'],
      [{ ...P4DE, ...mig('1g.10gb', 32) }, gpuStatus(32), 'up 8'],
    ],
    'fewer slices than before are a fault, until the profile changes': [
      [mig('1g.10gb', 56), gpuStatus(56), 'up 8'],
      [{}, gpuStatus(56), 'up 8'],
      [mig('1g.10gb', 49), gpuStatus(49), 'down 8'],
      [mig('3g.40gb', 16), gpuStatus(49), 'up 8'],
      [mig('3g.40gb', 16), gpuStatus(16), 'up 8'],
    ],
    'a renamed resource is no outage': [
      [a100(8, 10), offering({ [WHOLE]: 8, [SHARED]: 80 }, WHOLE), 'up 8'],
      [a100(8), offering({ [WHOLE]: 8, [SHARED]: 80 }, SHARED), 'up 8'],
      [a100(8), offering({ [WHOLE]: 8, [SLICE]: 16 }, WHOLE), 'up 8'],
    ],
    'a dead resource is a fault if the others do not cover its GPUs': [
      [a100(8, 10), offering({ [WHOLE]: 4, [SHARED]: 40 }, WHOLE), 'down 8'],
      [a100(8), offering({ [WHOLE]: 1, [SLICE]: 14 }, WHOLE), 'down 8'],
      [a100(8), offering({ [WHOLE]: 7, [SLICE]: 2 }, SLICE), 'down 8'],
    ],
  }),
)('%s', async (_promise, steps) => {
  const { see } = await watchNode();
  for (const [labels, status, expected] of steps) {
    const { state, gpu_count } = await see(gpuNode('a', labels, status));
    expect(`${state} ${gpu_count}`).toBe(expected);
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
