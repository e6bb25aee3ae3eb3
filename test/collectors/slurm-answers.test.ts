/** These answers are simulated. They need several polls or a release of Slurm that test/clusters does not run. */
import { expect, test } from 'vitest';
import { freshLedger } from '../support/ledger.ts';
import { poller, serveHttp } from '../support/provider.ts';

async function simulate(version) {
  const slurm = { version, paths: [], answer: listing('gpu:h100:8') };
  const base_url = await serveHttp(({ url }) => {
    slurm.paths.push(url);
    const nodesPath = `/slurm/${slurm.version}/nodes`;
    if (url === '/openapi/v3') return { body: { paths: { [`${nodesPath}/`]: {} } } };
    return url === nodesPath ? slurm.answer : { status: 404, body: 'Unable find requested URL.' };
  });
  const ledger = await freshLedger();
  const source = { type: 'slurm', base_url, user: 'monitor', api_key_env: 'PRIME_API_KEY', requests_per_second: 1000 };
  const startWorker = () => poller(ledger, source);
  const health = () => ledger.column(`select concat_ws(', ', state, gpu, gpu_count, status_reason) from replicas_now`);
  return { slurm, startWorker, health };
}

const listing = (gres, state = ['IDLE']) => ({ body: { nodes: [{ name: 'a', gres, state }], errors: [] } });

test('the version is discovered once, and again within the poll that finds it gone', async () => {
  const { slurm, startWorker } = await simulate('v0.0.40');
  const poll = startWorker();
  await poll();
  slurm.version = 'v0.0.44';
  expect(await poll()).toMatchObject({ outcome: 'ok', changes: 0 });
  const [before, after] = ['/slurm/v0.0.40/nodes', '/slurm/v0.0.44/nodes'];
  expect(slurm.paths).toEqual(['/openapi/v3', before, before, '/openapi/v3', after]);
});

test('a node whose GPUs vanish stays a GPU node, also across restarts', async () => {
  const { slurm, startWorker, health } = await simulate('v0.0.44');
  const healthAfter = async (answer) => {
    slurm.answer = answer;
    await startWorker()();
    return (await health())[0];
  };
  expect(await healthAfter(listing('gpu:l40s:8'))).toBe('up, L40S 48GB PCIe, 8');
  expect(await healthAfter(listing(undefined))).toBe('up, L40S 48GB PCIe, 8');
  expect(await healthAfter(listing(''))).toBe('down, L40S 48GB PCIe, 8, GPUs are missing: 0 of 8 listed');
  expect(await healthAfter(listing('gpu:l40s:7'))).toBe('down, L40S 48GB PCIe, 8, GPUs are missing: 7 of 8 listed');
});

test.each([
  ['v0.0.41', 500, 'auth'],
  ['v0.0.44', 511, 'auth'],
  ['v0.0.44', 500, 'server'],
])('in %s, a %i with an empty list is a failure of kind %s, and removes no node', async (version, status, kind) => {
  const { slurm, startWorker, health } = await simulate(version);
  const poll = startWorker();
  await poll();
  const before = await health();
  slurm.answer = { status, body: { nodes: [], errors: [{ description: 'Failure to query nodes' }], warnings: [] } };
  expect(await poll()).toMatchObject({ outcome: 'failed', error_kind: kind });
  expect([before.length, await health()]).toEqual([1, before]);
});
