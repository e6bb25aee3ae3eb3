/** Reads and serves the folders in src/collectors/TYPE/testcases. */
import { existsSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { parse } from 'yaml';
import { BASE_URL, fits, testSecrets, throwIfFailure } from '../../src/app/cases/case.ts';
import { buildSettings } from '../../src/app/settings.ts';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { exchange } from '../../src/http/exchange.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { dryRun, rowsOf } from '../../src/polling/dry-run.ts';
import { hostileJson } from './hostile.ts';
import { serveHttp } from './provider.ts';

/** The variables that give every type the secrets which test cases expect. */
export const TEST_SECRETS = Object.assign({}, ...Object.keys(COLLECTORS).map(testSecrets));

export function readCase(type, name, folder = `src/collectors/${type}/testcases`) {
  const pathOf = (file) => `${folder}/${name}/${file}.yaml`;
  const read = (file) => parse(readFileSync(pathOf(file), 'utf8'), { merge: true });
  const responses = read('responses');
  const settings = existsSync(pathOf('settings')) ? read('settings') : {};
  return { type, settings, responses, bodies: responses.map(({ body }) => body ?? null), expected: read('expected') };
}

/** Serves a case on loopback. The test may change `bodies`, and finds in `mistakes` each request that was not expected. */
export async function serveCase({ type, settings, responses, bodies }) {
  const served = { bodies, mistakes: [] };
  const base_url = await serveHttp(async (request) => {
    const url = new URL(request.url, base_url);
    const sent = await text(request);
    const index = responses.findIndex((response) =>
      fits(response, { method: request.method, url, body: sent }, served.feed),
    );
    const { status, headers = {}, request_headers = {} } = responses[index] ?? { status: 404 };
    if (index < 0)
      served.mistakes.push(`No response fits ${request.method} ${request.url}${sent && ` with the body ${sent}`}`);
    for (const [name, value] of Object.entries(request_headers)) {
      if (request.headers[name.toLowerCase()] !== value) served.mistakes.push(`${request.url} lacks ${name}: ${value}`);
    }
    const body = served.bodies[index];
    const withAddress = (value) => String(value).replaceAll(BASE_URL, base_url);
    return {
      status,
      headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, withAddress(value)])),
      body: withAddress(typeof body === 'string' ? body : hostileJson(body)),
    };
  });
  return Object.assign(served, { source: { ...settings, type, base_url, requests_per_second: 10_000 } });
}

/** Stops the date until the test ends. Timers go on. */
export function setClock(now) {
  vi.setSystemTime(now);
  onTestFinished(() => vi.useRealTimers());
}

/** Returns the function that reads a test case's source with the given bodies. */
export async function openCase(testCase) {
  const { type, responses, expected } = testCase;
  const served = await serveCase(testCase);
  const [built] = buildSettings({ sources: { [type]: served.source } }, 'settings.yaml', TEST_SECRETS).sources;
  function transport(request, options) {
    throwIfFailure(responses.find((response) => fits(response, request, served.feed)) ?? {});
    return exchange(request, options);
  }
  // A case gives the same answer every time, so a retry would only be a wait.
  const source = { ...built, endpoint: { ...built.endpoint, transport, retries: 0 } };
  if (expected.now) setClock(expected.now);

  return async (bodies = testCase.bodies) => {
    Object.assign(served, { bodies, mistakes: [] });
    const runs = [];
    for (const feed of source.feeds) {
      served.feed = feed.name;
      runs.push(await dryRun(source, feed, BUILT_IN_CATALOGUE, new AbortController().signal));
    }
    return {
      rows: runs.flatMap(rowsOf),
      reusableOffers: runs.flatMap(({ offers }, index) => (source.feeds[index].hasOtherInputs ? [] : offers)),
      rejected: runs.flatMap(({ rejected }) => rejected.map(({ reason }) => reason)),
      error: runs.find(({ error }) => error)?.error,
      mistakes: served.mistakes,
    };
  };
}

export async function expectCaseToHold(testCase) {
  const { expected } = testCase;
  const { rows, rejected, error, mistakes } = await (await openCase(testCase))();
  expect(mistakes).toEqual([]);
  expect(error?.kind, error?.message).toBe(expected.error);
  expect(rows).toMatchObject(expected.rows ?? []);
  expect(rejected).toEqual((expected.rejected ?? []).map((words) => expect.stringContaining(words)));
  expect(JSON.stringify([rows, rejected, error?.message])).not.toMatch(/must-not-leak|test-api-key|client-secret/);
  return rows;
}
