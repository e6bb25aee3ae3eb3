/** Nodes whose GPUs are in ResourceSlices, which cannot always be read. */
import { expect, test } from 'vitest';
import { gpuNode, gpuSlice, gpuStatus, H100_LABELS } from '../support/nodes.ts';
import { watchNode } from './watch-node.ts';

const MARKED_LABELS = { ...H100_LABELS, 'nvidia.com/gpu.deploy.device-plugin': 'false' };
const WITH_PLUGIN = gpuNode('a');
const PLUGIN_DEAD = gpuNode('a', H100_LABELS, gpuStatus(8, 0));
const MOVED = gpuNode('a', MARKED_LABELS, gpuStatus(8, 0));
const UNMARKED = gpuNode('a', H100_LABELS, {});
const gpus = (count, pool) => [gpuSlice('a', count, pool)];

// A process logs each warning once, so this test comes first.
test('the log names the right that is lacking when a node is unknown for want of it', async () => {
  const { api, see } = await watchNode();
  api.slices = 403;
  await see(UNMARKED);
  expect(JSON.stringify(api.log)).toMatch(/ResourceSlices cannot be read[^"]*deploy\/kubernetes-rbac.yaml/);
});

// Each step has the node and the answer for ResourceSlices, and then the state that is recorded and the poll's outcome.
test.each(
  Object.entries({
    'a move to DRA and back is no outage': [
      [WITH_PLUGIN, [], 'up'],
      [MOVED, [], 'unknown'],
      [MOVED, gpus(8), 'up'],
      [gpuNode('a', MARKED_LABELS), gpus(8), 'up'],
      [gpuNode('a', MARKED_LABELS), [], 'up'],
    ],
    'a move needs no mark where the ResourceSlices show it': [
      [WITH_PLUGIN, [], 'up'],
      [PLUGIN_DEAD, gpus(8), 'up'],
    ],
    'a move from DRA to VMs is no outage': [
      [MOVED, gpus(8), 'up'],
      [gpuNode('a', { ...MARKED_LABELS, 'nvidia.com/gpu.workload.config': 'vm-passthrough' }, {}), [], 'up'],
    ],
    'a GPU that leaves the ResourceSlices is lost': [
      [MOVED, gpus(8), 'up'],
      [MOVED, gpus(7), 'down'],
      [MOVED, [], 'down'],
    ],
    'where they are forbidden or not served, a marked node is judged by its conditions': [
      [MOVED, 403, 'up'],
      [MOVED, 404, 'up'],
      [gpuNode('a', MARKED_LABELS, { conditions: [{ type: 'Ready', status: 'Unknown' }] }), 403, 'down'],
    ],
    'a node with no mark that offers nothing is down only where it cannot be using DRA': [
      [UNMARKED, 403, 'unknown'],
      [UNMARKED, 404, 'down'],
      [UNMARKED, [], 'down'],
    ],
    'any other failure leaves a node of DRA unknown, and the poll partial': [
      [MOVED, gpus(8), 'up'],
      [MOVED, 400, 'unknown', 'partial'],
      [MOVED, 410, 'unknown', 'partial'],
      [MOVED, gpus(4, { resourceSliceCount: 2 }), 'unknown', 'partial'],
      [MOVED, gpus(8), 'up'],
    ],
    'no failure hides a dead device plugin': [
      [WITH_PLUGIN, 400, 'up'],
      [PLUGIN_DEAD, 400, 'down'],
      [PLUGIN_DEAD, 403, 'down'],
    ],
  }),
)('%s', async (_promise, steps) => {
  const { api, see } = await watchNode();
  for (const [node, slices, state, outcome] of steps) {
    api.slices = slices;
    expect(await see(node, {}, outcome)).toMatchObject({ state, gpu_count: 8 });
  }
});

test('a move to DRA whose driver lists no GPU is an outage after startup_grace', async () => {
  const { see } = await watchNode();
  await see(WITH_PLUGIN);
  await see(MOVED);
  expect(await see(MOVED, { startup_grace: '0s' })).toMatchObject({
    state: 'down',
    status_reason: 'No GPU is usable: the DRA driver offers 0 of 8',
  });
});
