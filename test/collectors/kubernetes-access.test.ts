/** Kubeconfigs and plugins against a simulated server. test/clusters tries each way in on a real one. */
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { connect, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { PollClient } from '../../src/http/client.ts';
import { makeCertificate } from '../support/certificates.ts';
import { shell } from '../support/cli.ts';
import { kubeconfig, pluginUser } from '../support/nodes.ts';
import { listen, serveHttp } from '../support/provider.ts';

const SECRET = 'must-not-leak';

/** The server answers with the last letter of the token that it was sent, and refuses a token that ends in "!". */
async function setUp() {
  const { cwd, write } = shell();
  const server = createServer(await makeCertificate(cwd, 'server'), ({ headers: { authorization = '' } }, response) => {
    if (authorization.endsWith('!')) response.writeHead(401).end(JSON.stringify({ message: authorization }));
    else response.end(JSON.stringify(authorization.slice(-1)));
  });
  const port = await listen(server);
  const cluster = {
    server: `https://127.0.0.1:${port}`,
    'certificate-authority': 'server.crt',
    'tls-server-name': 'localhost',
  };

  function open(settings, variables = {}) {
    const sources = { lab: { type: 'kubernetes', requests_per_second: 1000, ...settings } };
    const [source] = buildSettings({ sources }, join(cwd, 'gpuledger.yaml'), { HOME: cwd, ...variables }).sources;
    return (signal = new AbortController().signal) => new PollClient(source.endpoint, signal, 100).getJson('/');
  }
  const openAs = (user, settings) => open({ kubeconfig: write('config', kubeconfig(cluster, user)), ...settings });
  return { cwd, write, port, cluster, open, openAs };
}

test('it refuses to guess an address, or to ignore a setting', async () => {
  const { open } = await setUp();
  expect(() => open({})).toThrow('Set kubeconfig or base_url');
  expect(() => open({}, { KUBECONFIG: 'not-there' })).toThrow('KUBECONFIG names no file');
  expect(() => open({ context: 'prod' })).toThrow('there is no kubeconfig');
  expect(() => open({ base_url: 'http://127.0.0.1:1', context: 'prod' })).toThrow('cannot be used with base_url');
  expect(() => open({ api_key_file: 'token' })).toThrow('is used only with base_url');
});

test('it finds the kubeconfig as kubectl does, and the first file that has a name decides', async () => {
  const { cwd, write, cluster, open } = await setUp();
  mkdirSync(join(cwd, '.kube'));
  write('.kube/config', kubeconfig({ ...cluster, 'certificate-authority': '../server.crt' }, { token: 'token-a' }));
  write('first', { clusters: null, users: [{ name: 'me', user: { token: 'token-b' } }] });
  const KUBECONFIG = ['not-there', 'first', '.kube/config'].map((name) => join(cwd, name)).join(':');
  expect(await open({})()).toBe('a');
  expect(await open({}, { KUBECONFIG })()).toBe('b');
  expect(await open({ kubeconfig: '~/.kube/config' }, { KUBECONFIG })()).toBe('a');
  expect(() => open({ context: 'lob' })).toThrow('Did you mean "lab"?');
});

test('a running source takes new tokens, but never another context or server', async () => {
  const { write, cluster, openAs } = await setUp();
  const ask = openAs({ tokenFile: write('token', 'token-a\n') });
  write('token', 'token-b\n');
  expect(await ask()).toBe('b');
  write('config', { ...kubeconfig(cluster, { token: 'token-c' }), 'current-context': 'other' });
  expect(await ask()).toBe('c');
  write('config', kubeconfig({ server: 'https://127.0.0.1:1' }, { token: 'token-d' }));
  await expect(ask()).rejects.toThrow('another server than at start-up');
});

test("it checks the server's certificate unless told not to, and sends no token without TLS", async () => {
  const { write, cluster, open } = await setUp();
  const ask = (at) => open({ kubeconfig: write('config', kubeconfig(at, { token: 'token-a' })) })();
  await expect(ask({ server: cluster.server })).rejects.toMatchObject({ kind: 'network' });
  expect(await ask({ server: cluster.server, 'insecure-skip-tls-verify': true })).toBe('a');
  const server = await serveHttp(({ headers }) => ({ body: [headers.authorization] }));
  expect(await ask({ server })).toEqual([null]);
});

test("it goes through the cluster's own proxy", async () => {
  const { write, port, cluster, open } = await setUp();
  let tunnels = 0;
  const proxy = createTcpServer((client) =>
    client.once('data', () => {
      tunnels++;
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(connect(port, '127.0.0.1').on('error', () => client.destroy())).pipe(client);
    }),
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const config = kubeconfig(
    { ...cluster, 'proxy-url': `http://127.0.0.1:${proxy.address().port}` },
    { token: 'token-a' },
  );
  expect([await open({ kubeconfig: write('config', config) })(), tunnels]).toEqual(['a', 1]);
});

test.each([
  ['for ever', undefined, 'aa'],
  ['until it is about to expire', '2001-01-01T00:00:00Z', 'ab'],
])("a plugin's token is kept %s, and replaced when it is refused", async (_how, expirationTimestamp, expected) => {
  const { cwd, write, openAs } = await setUp();
  write('tokens', '! a b');
  const script = `
    const [next, ...rest] = fs.readFileSync(process.env.TOKENS, 'utf8').split(' ');
    fs.writeFileSync(process.env.TOKENS, rest.join(' '));
    console.log(JSON.stringify({ status: { token: 'token-' + next, ...${JSON.stringify({ expirationTimestamp })} } }));`;
  const ask = openAs(pluginUser(script, { env: [{ name: 'TOKENS', value: join(cwd, 'tokens') }] }));
  expect((await ask()) + (await ask())).toBe(expected);
});

test.each([
  ['exited with code 3', pluginUser(`console.log('${SECRET}'); console.error('${SECRET}'); process.exit(3)`)],
  ['printed no token', pluginUser(`console.log('${SECRET}')`)],
  ['printed too much', pluginUser(`setInterval(() => console.log('${SECRET}'.repeat(1e5)))`)],
  ['unusual characters', pluginUser(`console.log(JSON.stringify({ status: { token: '${SECRET}\\n!' } }))`)],
  ['could not be started (ENOENT)', pluginUser(SECRET, { command: './not-there' })],
  ['answered 401', { token: `${SECRET}!` }],
])('a poll fails as auth, and quotes no secret: %s', async (words, user) => {
  const error = await (await setUp())
    .openAs(user)()
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ kind: 'auth', message: expect.stringContaining(words) });
  expect(error.message).not.toContain(SECRET);
});

test.each([
  ['not valid YAML, at line 1', () => `users: "${SECRET}\\q"`],
  ['not valid YAML', () => `users: *${SECRET}`],
  ['auth-provider: is not supported', (cluster) => kubeconfig(cluster, { 'auth-provider': { token: SECRET } })],
  ['client-key names for the user "me"', (cluster) => kubeconfig(cluster, { 'client-key': SECRET })],
  ['tokenFile names for the user "me"', (cluster) => kubeconfig(cluster, { tokenFile: SECRET })],
  ['must have no user', () => kubeconfig({ server: `https://me:${SECRET}@127.0.0.1:1` })],
  [
    'cannot be used',
    (cluster) => kubeconfig(cluster, { 'client-certificate-data': SECRET, 'client-key-data': SECRET }),
  ],
])('a bad kubeconfig stops start-up, and is not quoted: %s', async (words, contentFor) => {
  const { write, cluster, open } = await setUp();
  const start = () => open({ kubeconfig: write('config', contentFor(cluster)) });
  expect(start).toThrow(words);
  expect(start).not.toThrow(SECRET);
});

test('a plugin that hangs fails the poll', async () => {
  const ask = (await setUp()).openAs(pluginUser('setInterval(() => {}, 1000)'), { timeout: '200ms' });
  await expect(ask()).rejects.toMatchObject({ kind: 'auth', message: expect.stringContaining('took more than') });
});

test('a poll that is stopped ends its plugin, and what that has started', async () => {
  const { cwd, write, openAs } = await setUp();
  const pidFile = join(cwd, write('pid', ''));
  const stop = new AbortController();
  const asked = openAs(pluginUser('', { command: '/bin/sh', args: ['-c', `sleep 60 & echo $! > ${pidFile}; wait`] }))(
    stop.signal,
  );
  await expect.poll(() => readFileSync(pidFile, 'utf8')).not.toBe('');
  stop.abort(new Error('stopped'));
  await expect(asked).rejects.toThrow('stopped');
  const pid = Number(readFileSync(pidFile, 'utf8'));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 30_000);
});
