import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { BACKEND_NAMES, complaints, rig } from './rig.ts';

/** A relay whose open connections can be made to go silent without closing, as behind a NAT that forgets them. */
async function relay(target) {
  const url = new URL(target);
  const [port, hostname] = [Number(url.port), url.hostname];
  const [sockets, state] = [[], { isDark: false }];
  const server = createServer({ allowHalfOpen: true }, (client) => {
    sockets.push(client.on('error', () => {}));
    if (state.isDark) return;
    const upstream = connect(port, hostname).on('error', () => {});
    sockets.push(upstream);
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = server.address().port;
  return Object.assign(state, {
    url: url.href.replace(/\/$/, ''),
    silence: () => sockets.map((socket) => socket.unpipe().pause()),
  });
}

test.each([
  ['Postgres', 'DATABASE_URL'],
  ['Redis', 'DATABASE_URL'],
  ['Redis', 'REDIS_URL'],
])('%s: connections to %s that go silent are noticed and replaced', async (backend, variable) => {
  const { user, startWorker, expectPolling, expectFaithful } = await rig(backend, { feeds: 3 });
  const between = await relay(user.env[variable]);
  user.env[variable] = between.url;
  const worker = startWorker();
  await expectPolling();
  between.silence();
  await expect.poll(() => complaints(worker), { timeout: 45_000 }).not.toEqual([]);
  await expectPolling(75_000);
  await expectFaithful();
});

test.each(BACKEND_NAMES)('%s: a connection to a provider that goes silent costs one request', async (backend) => {
  const { ledger, provider, settings, source, user, startWorker, expectPolling, expectFaithful } = await rig(backend);
  const between = await relay(provider.url);
  user.write('gpuledger.yaml', {
    ...settings,
    sources: { s0: source('s0', { base_url: between.url, timeout: '500ms' }) },
  });
  startWorker();
  await expectPolling();
  between.silence();
  await expectPolling(30_000, 3);
  expect(await ledger.rows('select * from feed_gaps')).toEqual([]);
  await expectFaithful();
});

test('a worker that can reach nothing is not ready but is live, and still stops when it is told to', async () => {
  const { user, startWorker, expectPolling } = await rig('Postgres');
  const between = await relay(user.env.DATABASE_URL);
  Object.assign(user.env, { DATABASE_URL: between.url, GPULEDGER_LISTEN: '127.0.0.1:0' });
  const worker = startWorker();
  await expectPolling();
  between.isDark = true;
  between.silence();
  const address = await worker.address();
  const [pod] = parse(readFileSync('deploy/kubernetes.yaml', 'utf8')).spec.template.spec.containers;
  const statusOf = async (probe) => (await fetch(address + probe.httpGet.path)).status;
  await expect.poll(() => statusOf(pod.readinessProbe), { timeout: 75_000, interval: 1000 }).toBe(503);
  expect(await statusOf(pod.livenessProbe)).toBe(200);
  expect((await worker.stop()).code).toBe(0);
});
