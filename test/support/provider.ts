import { once } from 'node:events';
import { createServer } from 'node:http';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { buildSource } from '../../src/app/sources.ts';
import { sourceSchema } from '../../src/collectors/source.ts';
import { answer, SIMULATED_KEY } from '../../src/demo/apis.ts';
import { feedIdentityOf, startFeed } from '../../src/ledger/feeds.ts';
import { poll } from '../../src/polling/poll.ts';

export const KEYS = { PRIME_API_KEY: SIMULATED_KEY, OPENRELAY_API_KEY: SIMULATED_KEY, AION_API_KEY: SIMULATED_KEY };

/** Starts an HTTP or HTTPS server on a free port of loopback, and returns the port. */
export async function listen(server, cleanUp = onTestFinished) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUp(() => void server.close().closeAllConnections());
  return server.address().port;
}

/** A server on loopback. `respond` returns `{ status, headers, body }`, or nothing if it deals with the response itself. */
export async function serveHttp(respond, cleanUp = onTestFinished) {
  const server = createServer(async (request, response) => {
    const reply = await respond(request, response);
    if (!reply) return;
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });
  return `http://127.0.0.1:${await listen(server, cleanUp)}`;
}

export const TAKEN_OVER = Symbol('the test writes the response itself');

/** The demo's simulated APIs, over a world that the test may change. `intercept` may answer in their place. */
export async function simulate(initial = {}) {
  const provider = {
    singleNode: [],
    multiNode: [],
    openrelay: [],
    aion: [],
    ...initial,
    requests: [],
    intercept: () => undefined,
  };
  provider.url = await serveHttp(async (request, response) => {
    const url = new URL(request.url, provider.url);
    provider.requests.push({ url, headers: request.headers, at: performance.now() });
    const reply = (await provider.intercept(url, response, request)) ?? answer(provider, request);
    return reply === TAKEN_OVER ? undefined : reply;
  });
  return provider;
}

const DEFAULTS = { prime: { feeds: ['gpus'] }, openrelay: {}, aion: { account_id: 'acc', project_id: 'prj' } };

export const sourceAt = (provider, type, more) => ({
  type,
  base_url: provider.url,
  requests_per_second: 5000,
  ...DEFAULTS[type],
  ...more,
});

export function captureLog() {
  const lines = [];
  return { lines, log: pino({}, { write: (line) => lines.push(JSON.parse(line)) }) };
}

/** Builds the source "acme" from a collector that is in no registry. `parts` are the ones that the test cares about. */
export function madeUpSource(parts, settings, variables = {}, folder = '.') {
  const defaults = { interval: '1m', requestsPerSecond: 5000 };
  const collector = { title: 'Acme', defaults, auth: { kind: 'none' }, settings: {}, feeds: () => [], ...parts };
  return buildSource('acme', sourceSchema(collector).parse({ type: 'acme', ...settings }), { folder, variables });
}

/** Returns the function that polls a source's first feed in this process, and gives its `polls` row. */
export function sourcePoller({ db }, source, memory) {
  const [feed] = source.feeds;
  const { lines, log } = captureLog();
  const run = async (signal = new AbortController().signal) =>
    poll(source, feed, await startFeed(db, feedIdentityOf(source, feed)), { db, log, signal, memory });
  return Object.assign(run, { lines });
}

export const poller = (ledger, settings, name = 'test', memory = undefined) =>
  sourcePoller(ledger, buildSettings({ sources: { [name]: settings } }, 'the test', KEYS).sources[0], memory);
