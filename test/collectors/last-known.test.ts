/** A test case is a dry run, which knows nothing of earlier polls. These are the collectors that look back at them. */
import { describe, expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { PollClient } from '../../src/http/client.ts';
import { freshLedger } from '../support/ledger.ts';
import { serveHttp, sourcePoller } from '../support/provider.ts';
import { readCase, serveCase, TEST_SECRETS } from '../support/testcases.ts';

/** Reads a source from a server that has `bodies` under the last parts of their paths. */
async function read(type, bodies, known) {
  const base_url = await serveHttp(({ url }) => {
    const body = bodies[url.split('?')[0].split('/').at(-1)];
    return body ? { body } : { status: 404, body: {} };
  });
  const [source] = buildSettings(
    { sources: { s: { type, base_url, requests_per_second: 1000 } } },
    'test',
    TEST_SECRETS,
  ).sources;
  const http = new PollClient(source.endpoint, new AbortController().signal, 60_000);
  const items = [];
  for await (const item of source.feeds[0].read({ http, lastKnown: async () => known })) items.push(item);
  return items;
}

describe('ecb', () => {
  const day = (date) => `<Cube time="${date}"><Cube currency="USD" rate="1.25"/></Cube>`;
  const file = (...dates) => `<gesmes:Envelope><Cube>${dates.map(day).join('')}</Cube></gesmes:Envelope>`;
  const [thursday, friday, monday] = ['2025-03-13', '2025-03-14', '2025-03-17'];
  const daily = { 'eurofxref-daily.xml': file(monday) };
  const datesAfter = async (date, files) =>
    new Set((await read('ecb', files, [{ date, currency: 'USD', per_euro: 1.25 }])).map((rate) => rate.date));

  test.each([monday, friday])('reads only the daily file when no working day is missing since %s', async (stored) => {
    expect(await datesAfter(stored, daily)).toEqual(new Set([monday]));
  });

  test('fills a gap from the 90-day file', async () => {
    const files = { ...daily, 'eurofxref-hist-90d.xml': file(monday, friday, thursday) };
    expect(await datesAfter(thursday, files)).toEqual(new Set([monday, friday, thursday]));
  });

  test('stores nothing past a gap that it cannot fill', async () => {
    await expect(datesAfter(thursday, daily)).rejects.toMatchObject({ kind: 'not_found' });
  });
});

describe('vultr', () => {
  const id = 'vbm-112c-2048gb-8-h100-gpu';
  const answers = (available_plans) => ({
    plans: { plans: [{ id: 'vcg-a16-6c-64g-16vram', hourly_cost: 0.5, locations: [] }] },
    'plans-metal': { plans_metal: [{ id, hourly_cost: 24, locations: [] }] },
    regions: { regions: [{ id: 'sea', country: 'US' }] },
    availability: { available_plans },
  });

  test('a plan that sells out and names no region stays the same offer', async () => {
    const before = await read('vultr', answers([id]), []);
    const after = await read('vultr', answers(['vc2-1c-1gb']), before);
    expect(before[1]).toMatchObject({ region: 'sea', stock: 'available' });
    expect(after).toEqual([before[0], { ...before[1], stock: 'unavailable' }]);
  });

  test('an empty answer from a region that had GPUs fails the poll', async () => {
    const before = await read('vultr', answers([id]), []);
    await expect(read('vultr', answers([]), before)).rejects.toMatchObject({ kind: 'bad_response' });
  });
});

test('verda: one list of stock that turns empty fails the poll', async () => {
  const testCase = readCase('verda', 'each-kind-of-type');
  const [served, ledger] = [await serveCase(testCase), await freshLedger()];
  const poll = sourcePoller(
    ledger,
    buildSettings({ sources: { verda: served.source } }, 'test', TEST_SECRETS).sources[0],
  );
  await poll();
  served.bodies = testCase.responses.map(({ request, body }) => (request.includes('is_spot=true') ? [] : body));
  expect(await poll()).toMatchObject({ outcome: 'failed' });
  expect(await ledger.count("offers_now where in_stock and market = 'spot'")).toBeGreaterThan(0);
});
