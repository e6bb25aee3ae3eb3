/** Reads and serves the folders in src/collectors/TYPE/testcases. */
import { existsSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { hostileJson } from './hostile.ts';
import { serveHttp } from './provider.ts';

const SECRETS = { API_KEY: 'test-api-key', CLIENT_ID: 'test-client-id', CLIENT_SECRET: 'test-client-secret' };

/** The variables that give every type the secrets which test cases expect. */
export const TEST_SECRETS = {
  ...Object.fromEntries(
    Object.keys(COLLECTORS).flatMap((type) =>
      Object.entries(SECRETS).map(([name, value]) => [`${type.toUpperCase()}_${name}`, value]),
    ),
  ),
  AWS_ACCESS_KEY_ID: SECRETS.CLIENT_ID,
  AWS_SECRET_ACCESS_KEY: SECRETS.CLIENT_SECRET,
  AWS_EC2_METADATA_DISABLED: 'true',
};

export function readCase(type, name) {
  const pathOf = (file) => `src/collectors/${type}/testcases/${name}/${file}.yaml`;
  const read = (file) => parse(readFileSync(pathOf(file), 'utf8'), { merge: true });
  const responses = read('responses');
  const settings = existsSync(pathOf('settings')) ? read('settings') : {};
  return { type, settings, responses, bodies: responses.map(({ body }) => body ?? null), expected: read('expected') };
}

/** A response fits if the request has its method and path, and each of the query's parameters that it names. */
function fits({ request: wanted, request_body = '' }, method, url, body) {
  const [wantedMethod, address] = wanted.split(' ');
  const { pathname, searchParams } = new URL(address, url);
  const hasQuery = [...searchParams.keys()].every(
    (name) => url.searchParams.getAll(name).join() === searchParams.getAll(name).join(),
  );
  return wantedMethod === method && pathname === url.pathname && hasQuery && body.includes(request_body);
}

/** Serves a case on loopback. The test may change `bodies`, and finds in `mistakes` each request that was not expected. */
export async function serveCase({ type, settings, responses, bodies }) {
  const served = { bodies, mistakes: [] };
  const base_url = await serveHttp(async (request) => {
    const [url, sent] = [new URL(request.url, base_url), await text(request)];
    const index = responses.findIndex((response) => fits(response, request.method, url, sent));
    const { status, headers, request_headers = {} } = responses[index] ?? { status: 404 };
    if (index < 0)
      served.mistakes.push(`No response fits ${request.method} ${request.url}${sent && ` with the body ${sent}`}`);
    for (const [name, value] of Object.entries(request_headers)) {
      if (request.headers[name.toLowerCase()] !== value) served.mistakes.push(`${request.url} lacks ${name}: ${value}`);
    }
    const body = served.bodies[index];
    return {
      status,
      headers,
      body: (typeof body === 'string' ? body : hostileJson(body)).replaceAll('$BASE_URL', base_url),
    };
  });
  return Object.assign(served, { source: { ...settings, type, base_url, requests_per_second: 10_000 } });
}
