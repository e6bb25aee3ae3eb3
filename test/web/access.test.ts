/** Who may read the pages. The app is only told an address here, and does not listen on it. */
import { expect, test } from 'vitest';
import { pageAccess } from '../../src/settings/access.ts';
import { shell } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';
import { siteOf } from '../support/site.ts';

const PATHS = ['/', '/gpus/h100', '/clusters/a/b', '/alerts', '/sources', '/claims/deal/2026-11', '/other'];
const ADDRESSES = [
  ...PATHS.flatMap((path) => [path, `/api/v1${path === '/' ? '/overview' : path}`]),
  '/metrics/ledger',
];

const loggedInAs = (credentials) => ({
  headers: { authorization: `Basic ${Buffer.from(credentials).toString('base64')}` },
});

test('only a loopback address leaves the pages open by default', () => {
  const isClosed = (host) => pageAccess({ GPULEDGER_LISTEN: `${host}:9469` }).isClosed;
  expect(['', '127.0.0.1', '127.8.9.1', 'LocalHost', '[::1]', '[::ffff:127.0.0.1]'].filter(isClosed)).toEqual([]);
  const others = ['0.0.0.0', '0', '[::]', '192.0.2.1', '[2001:db8::1]', 'gpus', '127.0.0.1.example.org'];
  expect(others.filter(isClosed)).toEqual(others);
  expect(pageAccess({ GPULEDGER_LISTEN: 'off' }).isClosed).toBe(false);
});

test('beyond loopback, every address and the log say what to set, until it is set', async () => {
  const ledger = await freshLedger();
  const variables = { GPULEDGER_LISTEN: '0.0.0.0:9469' };
  const closed = siteOf(ledger, { variables });
  const advice = expect.stringMatching(/GPULEDGER_PASSWORD.*GPULEDGER_AUTH=none/);
  for (const path of ADDRESSES) {
    const response = await closed.request(path);
    expect([response.status, await response.text()], path).toEqual([403, advice]);
  }
  expect(closed.warnings).toEqual([advice]);

  const behindProxy = siteOf(ledger, { variables: { ...variables, GPULEDGER_AUTH: 'none' } });
  expect((await behindProxy.request('/')).status).toBe(200);
  expect(behindProxy.warnings).toEqual([]);
});

test('a password is asked for wherever it is set, with any user name', async () => {
  const site = siteOf(await freshLedger(), { variables: { GPULEDGER_PASSWORD: 'grün:7', GPULEDGER_AUTH: 'none' } });
  for (const path of ADDRESSES) {
    const { status, headers } = await site.request(path);
    expect([status, headers.get('www-authenticate')], path).toEqual([401, expect.stringMatching(/^Basic /)]);
  }
  const statusWith = async (options) => (await site.request('/alerts', options)).status;
  for (const right of ['me:grün:7', ':grün:7']) expect(await statusWith(loggedInAs(right)), right).toBe(200);
  for (const wrong of ['me:', 'me:grün', 'grün:7', '']) expect(await statusWith(loggedInAs(wrong)), wrong).toBe(401);
  expect(await statusWith({ headers: { authorization: 'Basic =' } })).toBe(401);
});

test('a mistake in who may read is refused, and opens nothing', () => {
  expect(() => pageAccess({ GPULEDGER_AUTH: 'off' })).toThrow('can only be "none"');
  expect(() => pageAccess({ GPULEDGER_PASSWORD: ' ' })).toThrow('only spaces');
  expect(() => pageAccess({ GPULEDGER_PASSWORD_FILE: 'no-such-file' })).toThrow('Cannot read GPULEDGER_PASSWORD_FILE');
});

test('check says that the pages would be closed, and refuses a mistake in who may read', async () => {
  const check = (variables) => shell({ PRIME_API_KEY: 'key', ...variables }).run('check');
  expect(await check({ GPULEDGER_LISTEN: '0.0.0.0:9469' })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('The pages are closed'),
  });
  expect(await check({ GPULEDGER_AUTH: 'off' })).toMatchObject({ code: 2 });
});
