/** What the transport does for any collector, through collectors that are made up for the purpose. */
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { testMessage } from '../../src/alerts/message.ts';
import { send } from '../../src/alerts/send.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { PollClient } from '../../src/http/client.ts';
import { hideSecrets } from '../../src/http/secrets.ts';
import { proxies } from '../../src/settings/environment.ts';
import { makeCertificate } from '../support/certificates.ts';
import { shell } from '../support/cli.ts';
import { KEYS, listen, madeUpSource, serveHttp } from '../support/provider.ts';
import { receiver } from '../support/receiver.ts';

const clientFor = (...source) => new PollClient(madeUpSource(...source).endpoint, new AbortController().signal, 10_000);

const echo = async (request) => ({
  headers: { 'x-total-count': '7' },
  body: { method: request.method, url: request.url, headers: request.headers, sent: await text(request) },
});

test('it sends a GET or a POST under a prefix, names gpuledger, and gives the headers or the plain text back', async () => {
  const http = clientFor({}, { base_url: `${await serveHttp(echo)}/gateway/` });
  const { headers, json } = await http.request('/v1/search', { json: { gpu: 'H100' }, query: { page: 2 } });
  expect(headers.get('x-total-count')).toBe('7');
  expect(json).toMatchObject({
    method: 'POST',
    url: '/gateway/v1/search?page=2',
    headers: { 'content-type': 'application/json', 'user-agent': expect.stringMatching(/^gpuledger\/\d/) },
    sent: '{"gpu":"H100"}',
  });
  expect(json.headers.authorization).toBeUndefined();
  const xml = clientFor({}, { base_url: await serveHttp(() => ({ body: '<rates/>' })) });
  expect(await xml.getText('/rates.xml')).toBe('<rates/>');
});

test('it follows links to the next page within the origin, but neither out of it nor round in a loop', async () => {
  const elsewhere = await receiver();
  let lastLink = null;
  const base_url = await serveHttp(({ url }) => ({
    body: { url, next: { '/list': '?skip=1', '/list?skip=1': `${base_url}/list?skip=2` }[url] ?? lastLink },
  }));
  async function walk() {
    const urls = [];
    for await (const { json } of clientFor({}, { base_url }).pages('/list', (page) => page.json.next))
      urls.push(json.url);
    return urls;
  }
  expect(await walk()).toEqual(['/list', '/list?skip=1', '/list?skip=2']);
  lastLink = '/list';
  await expect(walk()).rejects.toThrow('round in a loop');
  lastLink = elsewhere.url;
  await expect(walk()).rejects.toMatchObject({ kind: 'redirect' });
  expect(elsewhere.requests).toEqual([]);
});

test("a key goes in the collector's own header, and its file is read again as it rotates", async () => {
  const { cwd, write } = shell();
  const seen = [];
  const base_url = await serveHttp(({ headers }) => seen.push(headers['x-api-key']) && { body: {} });
  const auth = { kind: 'key', header: 'X-API-Key', needs: 'nothing' };
  const http = clientFor({ auth }, { base_url, api_key_file: write('key', 'first\n') }, {}, cwd);
  await http.getJson('/');
  write('key', 'second\n');
  await http.getJson('/');
  expect(seen).toEqual(['first', 'second']);
  write('key', '');
  await expect(http.getJson('/')).rejects.toMatchObject({
    kind: 'auth',
    message: expect.stringContaining('no API key'),
  });
});

test.each([
  ['form', 'grant_type=client_credentials&client_id=id&client_secret=a-long-client-secret'],
  ['json', '{"grant_type":"client_credentials","client_id":"id","client_secret":"a-long-client-secret"}'],
])('an OAuth token from a %s is shared, replaced when it is refused, and never shown', async (encoding, grant) => {
  const grants = [];
  let isRevoked = () => false;
  const base_url = await serveHttp(async (request) => {
    const { authorization } = request.headers;
    if (request.url !== '/token')
      return { status: isRevoked(authorization) ? 401 : 200, body: { error: authorization } };
    return { body: { access_token: `a-long-access-token-${grants.push(await text(request))}`, expires_in: 3600 } };
  });
  const auth = { kind: 'oauth', token: { path: '/token', encoding }, needs: 'to read prices' };
  const http = clientFor({ auth }, { base_url }, { ACME_CLIENT_ID: 'id', ACME_CLIENT_SECRET: 'a-long-client-secret' });

  expect(await Promise.all([http.getJson('/a'), http.getJson('/b')])).toEqual(Array(2).fill({ error: 'Bearer [key]' }));
  expect(grants).toEqual([grant]);
  isRevoked = (authorization) => authorization.endsWith('-1');
  await http.getJson('/a');
  expect(grants).toHaveLength(2);
  isRevoked = () => true;
  await expect(http.getJson('/a')).rejects.toThrow(/"Bearer \[key\]".*ACME_CLIENT_SECRET: it needs to read prices/);
});

test('a private CA and a client certificate are used, and a renewed certificate without a restart', async () => {
  const { cwd } = shell();
  const [server, first] = [await makeCertificate(cwd, 'server'), await makeCertificate(cwd, 'client')];
  const options = { cert: server.cert, key: server.key, requestCert: true, rejectUnauthorized: false };
  const port = await listen(
    createTlsServer(options, ({ socket }, response) =>
      response.end(JSON.stringify(socket.getPeerCertificate().serialNumber)),
    ),
  );
  const base_url = `https://localhost:${port}`;
  await expect(clientFor({}, { base_url, timeout: '2s' }).getJson('/')).rejects.toThrow(/self.signed.*ca_file/);

  const files = { ca_file: 'server.crt', client_cert_file: first.certPath, client_key_file: first.keyPath };
  const http = clientFor({}, { base_url, ...files }, {}, cwd);
  const serial = await http.getJson('/');
  await makeCertificate(cwd, 'client');
  expect(await http.getJson('/')).not.toBe(serial);
  expect(() => clientFor({}, { base_url, ...files, client_key_file: 'server.key' }, {}, cwd)).toThrow('cannot be used');
});

test('a source goes through the proxy that the environment names, except to the hosts in NO_PROXY', async () => {
  const { cwd } = shell();
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url);
    const upstream = connect(Number(url.split(':')[1]), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client
      .on('error', () => {})
      .pipe(upstream.on('error', () => {}))
      .pipe(client);
    onTestFinished(() => void client.destroy());
  });
  const address = `127.0.0.1:${await listen(proxy)}`;
  const port = await listen(createTlsServer(await makeCertificate(cwd, 'server'), (_, response) => response.end('1')));
  const source = { base_url: `https://localhost:${port}`, ca_file: 'server.crt' };

  await clientFor({}, source, { HTTPS_PROXY: `http://${address}`, NO_PROXY: 'localhost' }, cwd).getJson('/');
  expect(tunnels).toEqual([]);
  await clientFor({}, source, { https_proxy: address }, cwd).getJson('/');
  expect(tunnels).toEqual([`localhost:${port}`]);
});

test('a plain http address is asked of the proxy with no tunnel, unless NO_PROXY has its range or a star', async () => {
  const asked = [];
  const HTTP_PROXY = await serveHttp(({ url }) => asked.push(url) && { body: '"proxy"' });
  const base_url = await serveHttp(() => ({ body: '"direct"' }));
  const routeWith = (NO_PROXY) => clientFor({}, { base_url, timeout: '1s' }, { HTTP_PROXY, NO_PROXY }).getJson('/');
  expect(await routeWith('10.0.0.0/8, fd00::/8, 127.0.0.0/99, a/b')).toBe('proxy');
  expect([await routeWith('example.com,127.0.0.0/8'), await routeWith('example.com, *')]).toEqual(['direct', 'direct']);

  const settings = { sources: { p: { type: 'prime' } }, channels: { c: { type: 'webhook', url_env: 'URL' } } };
  const { channels } = buildSettings(settings, 'test', { ...KEYS, URL: `${base_url}/hook`, HTTP_PROXY });
  expect(await send(channels[0], testMessage())).toBeNull();
  expect(asked).toEqual([`${base_url}/`, `${base_url}/hook`]);
});

test("a socks5h proxy is taken, and a bad escape in a proxy's password is explained", () => {
  expect(proxies({ HTTPS_PROXY: 'socks5h://127.0.0.1:1080' }).httpsProxy).toBe('socks5://127.0.0.1:1080');
  expect(() => proxies({ HTTP_PROXY: 'http://me:100%@127.0.0.1:3128' })).toThrow(/HTTP_PROXY.*percent-encoded/);
});

const KEY = 'first-half/second+half=';

test.each([
  KEY,
  KEY.replace('/', '\\/'),
  [...KEY].map((character) => `\\u00${character.charCodeAt(0).toString(16)}`).join(''),
  encodeURIComponent(KEY),
  encodeURIComponent(encodeURIComponent(KEY)),
  KEY.replace('/', '&#x2F;').replace('+', '&#43;'),
  ...['', 'a:', 'me:', 'x'].map((before) => btoa(before + KEY)),
])('a key that comes back as %s is hidden', (spelling) => {
  expect(JSON.parse(hideSecrets(`{"detail":"Bad key ${spelling}."}`, [KEY])).detail).toMatch(
    /^Bad key .{0,4}\[key\].{0,4}\.$/,
  );
});

test("a request goes to another of the provider's hosts, unless base_url is set", async () => {
  const hosts = await Promise.all(['main', 'files', 'mirror'].map((name) => serveHttp(() => ({ body: { name } }))));
  const [baseUrl, origin, base_url] = hosts;
  const defaults = { baseUrl, interval: '1m', requestsPerSecond: 5000 };
  expect(await clientFor({ defaults }, {}).getJson('/')).toEqual({ name: 'main' });
  expect(await clientFor({ defaults }, {}).getJson('/', { origin })).toEqual({ name: 'files' });
  expect(await clientFor({ defaults }, { base_url }).getJson('/', { origin })).toEqual({ name: 'mirror' });
});

test("a request's own credentials sign each attempt afresh, and are hidden in a refusal that has an odd status", async () => {
  const signatures = [];
  const base_url = await serveHttp(({ headers }) => {
    signatures.push(headers.signature);
    return signatures.length < 2 ? { status: 503, body: '' } : { status: 400, body: { error: 'hush-hush is wrong' } };
  });
  const credentials = {
    advice: 'Check the signing key.',
    headers: async () => ({}),
    sign: async ({ body }) => ({ signature: `${body} ${signatures.length}` }),
    secrets: () => ['hush-hush'],
  };
  const meantStatus = (body) => (body.includes('is wrong') ? 403 : undefined);
  const asked = clientFor({}, { base_url }).request('/', { form: { a: 'b' }, credentials, meantStatus });
  await expect(asked).rejects.toMatchObject({
    kind: 'auth',
    message: 'POST / answered 400 ("[key] is wrong"). Check the signing key.',
  });
  expect(signatures).toEqual(['a=b 0', 'a=b 1']);
});
