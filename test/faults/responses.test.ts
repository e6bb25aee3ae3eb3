import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { primeItem } from '../support/items.ts';
import { simulate, sourceAt, TAKEN_OVER } from '../support/provider.ts';
import { range } from '../support/ticks.ts';
import { BACKEND_NAMES, rig } from './rig.ts';

const MEGABYTE_OF_SPACES = gzipSync(Buffer.alloc(2 ** 20, ' '));

function drip(_, response) {
  const timer = setInterval(() => response.write(' '), 50);
  response.writeHead(200).on('close', () => clearInterval(timer));
  return TAKEN_OVER;
}

function gigabyteOfGzip(_, response) {
  response.writeHead(200, { 'content-encoding': 'gzip' }).end(Buffer.concat(Array(1024).fill(MEGABYTE_OF_SPACES)));
  return TAKEN_OVER;
}

/** Each offer is new, and as large as a real one. */
const freshOffers = (url, count) =>
  range(0, count).map((index) =>
    primeItem(`${url.search}-${index}`, { info: `${url.search}-${index}`.padEnd(900, '.') }),
  );

const discovering = (pageOf) => (url) => ({
  body: url.pathname === '/v1/whoami' ? { organizationId: 'o' } : pageOf(url),
});

/** The source, what its API does, and the `error_kind` and words that must come of it. Neighbours have other words. */
const FAULTS = {
  'HTML with status 200': ['gpus', () => ({ body: '<html>Sign in</html>' }), 'bad_response', 'an HTML page'],
  'cut-off JSON': ['gpus', () => ({ body: '{"items": [{"cloudId": "c' }), 'bad_response', 'cut-off JSON'],
  'a body that drips for ever': ['gpus', drip, 'timeout', 'took more than'],
  'millions of empty items': ['gpus', () => ({ body: `{"items":[${'0,'.repeat(7e6)}0]}` }), 'too_large', 'items'],
  'a gigabyte of gzip': ['gpus', gigabyteOfGzip, 'too_large', 'more than 16 MB'],
  'deep nesting': ['gpus', () => ({ body: `${'['.repeat(5e6)}${']'.repeat(5e6)}` }), 'too_large', 'objects'],
  'endless pages': [
    'gpus',
    (url) => ({ body: { items: freshOffers(url, 100), totalCount: 1e8 } }),
    'too_large',
    'Narrow it',
  ],
  'endless legacy pages': [
    'legacy',
    (url) => ({ body: { H100_80GB: freshOffers(url, 500) } }),
    'too_large',
    'Narrow it',
  ],
  'a cursor that loops': ['relay', discovering(() => ({ items: [], nextCursor: 'again' })), 'bad_response', 'loop'],
  'an endless cursor': [
    'relay',
    discovering((url) => ({ items: [], nextCursor: `${Number(url.searchParams.get('cursor')) + 1}` })),
    'too_large',
    '1000 pages',
  ],
};

test.each(BACKEND_NAMES)(
  '%s: each hostile answer is a named failure within a heap of 256 MB, and other feeds go on',
  async (backend) => {
    const { ledger, settings, user, startWorker, expectPolling, expectFaithful } = await rig(backend);
    const hostile = await simulate();
    const common = { interval: '1s', timeout: '5s', stale_after: '10m' };
    const sources = {
      gpus: sourceAt(hostile, 'prime', { ...common, base_url: `${hostile.url}/gpus` }),
      legacy: sourceAt(hostile, 'prime', {
        ...common,
        base_url: `${hostile.url}/legacy`,
        feeds: ['multi-node-legacy'],
      }),
      relay: sourceAt(hostile, 'openrelay', { ...common, base_url: `${hostile.url}/relay` }),
    };
    user.write('gpuledger.yaml', { sources: { ...settings.sources, ...sources } });
    user.env.NODE_OPTIONS = '--max-old-space-size=256';
    const worker = startWorker();
    await expectPolling();

    for (const [fault, [source, respond, kind, words]] of Object.entries(FAULTS)) {
      hostile.intercept = (url, response) => {
        const [, name, ...path] = url.pathname.split('/');
        return name === source ? respond(new URL(`/${path.join('/')}${url.search}`, url), response) : undefined;
      };
      expect(worker.stderr).not.toContain('out of memory');
      const since = new Date();
      const failures = () =>
        ledger.rows('select error_kind, error from polls where source = $1 and finished_at > $2', source, since);
      await expect
        .poll(failures, { message: fault, timeout: 120_000 })
        .toContainEqual({ error_kind: kind, error: expect.stringContaining(words) });
    }
    await expectPolling();
    expect(worker.child.exitCode).toBeNull();
    expect(await ledger.count("offer_history where source <> 's0'")).toBe(0);
    await expectFaithful();
  },
);
