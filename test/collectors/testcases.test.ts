/** Walks every folder in src/collectors/TYPE/testcases. docs/adding-a-provider.md describes their files. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { buildSettings } from '../../src/app/settings.ts';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { dryRun } from '../../src/polling/dry-run.ts';
import { hostileJson, mutated, mutationsOf } from '../support/hostile.ts';
import { serveHttp } from '../support/provider.ts';
import { identityFaults } from './identity-faults.ts';

const SECRETS = { API_KEY: 'test-api-key', CLIENT_ID: 'test-client-id', CLIENT_SECRET: 'test-client-secret' };

/** A response fits if the request has its method and path, and each of the query's parameters that it names. */
function fits({ request: wanted, request_body = '' }, method, url, body) {
  const [wantedMethod, address] = wanted.split(' ');
  const { pathname, searchParams } = new URL(address, url);
  const hasQuery = [...searchParams.keys()].every(
    (name) => url.searchParams.getAll(name).join() === searchParams.getAll(name).join(),
  );
  return wantedMethod === method && pathname === url.pathname && hasQuery && body.includes(request_body);
}

/** Serves a test case on loopback, and returns the function that reads its source with the given bodies. */
async function openCase(type, settings, responses) {
  let [bodies, mistakes] = [[], []];
  const base_url = await serveHttp(async (request) => {
    const [url, sent] = [new URL(request.url, base_url), await text(request)];
    const index = responses.findIndex((response) => fits(response, request.method, url, sent));
    const { status, headers, request_headers = {} } = responses[index] ?? { status: 404 };
    if (index < 0)
      mistakes.push(`No response fits ${request.method} ${request.url}${sent && ` with the body ${sent}`}`);
    for (const [name, value] of Object.entries(request_headers)) {
      if (request.headers[name.toLowerCase()] !== value) mistakes.push(`${request.url} lacks ${name}: ${value}`);
    }
    const body = bodies[index];
    return {
      status,
      headers,
      body: (typeof body === 'string' ? body : hostileJson(body)).replaceAll('$BASE_URL', base_url),
    };
  });
  const variables = Object.entries(SECRETS).map(([name, value]) => [`${type.toUpperCase()}_${name}`, value]);
  const source = { ...settings, type, base_url, requests_per_second: 10_000 };
  const [built] = buildSettings(
    { sources: { [type]: source } },
    'settings.yaml',
    Object.fromEntries(variables),
  ).sources;

  return async (served) => {
    [bodies, mistakes] = [served, []];
    const runs = [];
    for (const feed of built.feeds)
      runs.push(await dryRun(built, feed, BUILT_IN_CATALOGUE, new AbortController().signal));
    return {
      rows: runs.flatMap(({ offers, replicas, rates }) => [...offers, ...replicas, ...rates]),
      rejected: runs.flatMap(({ rejected }) => rejected.map(({ reason }) => reason)),
      error: runs.find(({ error }) => error)?.error,
      mistakes,
    };
  };
}

function isStorable(value) {
  if (typeof value === 'string') return value.isWellFormed() && !value.includes('\0') && value.length < 100_000;
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || value === null || Object.entries(value).flat().every(isStorable);
}

const isCount = (value) => value == null || (Number.isInteger(value) && value >= 0 && value < 2 ** 31);

function expectSound(row) {
  expect(isStorable(row), JSON.stringify(row).slice(0, 500)).toBe(true);
  expect([row.gpu_count, row.gpu_memory_gb, row.replicas_wanted].filter((value) => !isCount(value))).toEqual([]);
  if (row.price_per_hour != null) expect(row.price_per_hour).toBeGreaterThan(0);
}

test('every folder with test cases belongs to a registered collector', () => {
  const folders = readdirSync('src/collectors').filter((name) => existsSync(`src/collectors/${name}/testcases`));
  const advice = "Export the collector under its folder's name in src/collectors/registry.ts.";
  expect(
    folders.filter((name) => !Object.keys(COLLECTORS).includes(name)),
    advice,
  ).toEqual([]);
});

describe.each(Object.keys(COLLECTORS))('%s', (type) => {
  const folder = `src/collectors/${type}/testcases`;
  const names = existsSync(folder) ? readdirSync(folder) : [];

  test('has test cases', () => expect(names, `Add a folder to ${folder}.`).not.toEqual([]));

  describe.each(names)('%s', (name) => {
    const read = (file) => parse(readFileSync(`${folder}/${name}/${file}.yaml`, 'utf8'), { merge: true });
    const settings = existsSync(`${folder}/${name}/settings.yaml`) ? read('settings') : {};
    const [responses, expected] = ['responses', 'expected'].map(read);
    const bodies = responses.map(({ body }) => body ?? null);

    test('gives the expected rows', async () => {
      const { rows, rejected, error, mistakes } = await (await openCase(type, settings, responses))(bodies);
      expect(mistakes).toEqual([]);
      expect(error?.kind, error?.message).toBe(expected.error);
      expect(rows).toMatchObject(expected.rows ?? []);
      expect(rejected).toEqual((expected.rejected ?? []).map((words) => expect.stringContaining(words)));
      expect(JSON.stringify([rows, rejected, error?.message])).not.toMatch(/must-not-leak|test-api-key|client-secret/);
    });

    test('gives identities that cover what a buyer would tell apart, and hold no price or stock', async () => {
      const readWith = await openCase(type, settings, responses);
      expect(await identityFaults(bodies, async (served) => (await readWith(served)).rows)).toEqual([]);
    });

    test('whatever is in its answers, gives rows that can be stored or an error with a name', async () => {
      const readWith = await openCase(type, settings, responses);
      const property = fc.asyncProperty(mutationsOf(bodies), async (mutations) => {
        const { rows, rejected, error } = await readWith(mutated(bodies, mutations));
        expect(error?.kind, error?.message).not.toBe('internal');
        expect(isStorable(rejected)).toBe(true);
        for (const row of rows) expectSound(row);
      });
      await fc.assert(property, { seed: 20_270_101, numRuns: expected.error ? 10 : 60, endOnFailure: true });
    });
  });
});
