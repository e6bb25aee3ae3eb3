import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadProvider } from '../../../src/collectors/custom/mapped-provider.ts';
import { BUILT_IN_CATALOGUE } from '../../../src/model/catalogue/catalogue.ts';
import { dryRun } from '../../../src/polling/dry-run.ts';
import { madeUpSource, serveHttp } from '../../support/provider.ts';
import { MAPPING, settingsFolder } from './support.ts';

const API = { base_url: 'http://127.0.0.1:1' };
const FILE = { file: 'a.csv' };

test.each([
  [{}, 'sources.acme: needs something to read. Give it base_url, file or command.'],
  [{ ...API, ...FILE }, 'sources.acme: has base_url and file. Keep one.'],
  [{ ...API, path: 'v1/gpus' }, 'sources.acme.path: must start with "/"'],
  [{ ...API, method: 'DELETE' }, 'sources.acme.method: "DELETE" is not known.'],
  [{ ...API, method: 'GET', body: {} }, 'sources.acme.body: cannot be sent with GET.'],
  [{ ...API, headers: { Authorization: 's3cret' } }, 'headers.Authorization: would put a key in the settings.'],
  [{ ...API, headers: { 'x-team': 's3cret\nHost: b' } }, 'headers.x-team: must have no line breaks'],
  [{ ...API, auth_scheme: 'Token' }, 'auth_scheme: does nothing without a key.'],
  [{ ...API, auth_scheme: 'Token s3cret' }, 'auth_scheme: must be one word'],
  [{ ...API, api_key_env: 'UNSET' }, 'sources.acme has no API key. Put it in UNSET.'],
  [{ ...API, paging: { cursor: 'next' } }, 'paging: must be { cursor: FIELD, parameter: NAME }'],
  [{ ...API, paging: { next: 'next' }, format: 'csv' }, 'paging: needs JSON answers'],
  [{ ...FILE, paging: { next: 'next' } }, 'paging: is used only with base_url.'],
  [{ ...FILE, api_key_env: 'A' }, 'api_key_env: is not used with file.'],
  [{ command: './list --token s3cret' }, 'command: must be a list of the program and its arguments'],
  [{ command: [] }, 'command: must be a list'],
  [{ command: ['a'], api_key_env: 'UNSET' }, 'sources.acme has no API key.'],
  [{ ...FILE, map: { gpu_cuont: 'n' } }, 'map.gpu_cuont: is not a column of offers. Did you mean "gpu_count"?'],
  [{ ...FILE, map: { price_per_hour: 'cents /' } }, 'map.price_per_hour: is not valid JSONata.'],
  [{ ...FILE, where: 'kind == "gpu"' }, 'sources.acme.where: is not valid JSONata.'],
  [{ ...FILE, autoscaled: true }, 'autoscaled: is only for replicas.'],
  [
    { ...FILE, kind: 'replicas', autoscaled: true, replicas_wanted: 2 },
    'replicas_wanted: gives the cluster a fixed size',
  ],
])('a mistake is refused at start-up, with its place and its fix, and no secret: %j', (settings, message) => {
  const build = () => settingsFolder().build(settings);
  expect(build).toThrow(message);
  expect(build).not.toThrow('s3cret');
});

test("a spreadsheet's header is not taken for a broken expression", () => {
  const map = {
    gpu: 'GPU model',
    gpu_count: '# GPUs',
    price_per_gpu_hour: 'USD / GPU hour (net)',
    in_stock: 'In stock?',
  };
  expect(settingsFolder().build({ ...FILE, map }).feeds).toHaveLength(1);
});

test("an editor's JSON Schema takes the examples of the docs, and finds mistakes", () => {
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(readFileSync('gpuledger.schema.json', 'utf8')),
  );
  const examples = [...readFileSync('docs/providers/custom.md', 'utf8').matchAll(/```yaml\n(.*?)```/gs)];
  expect(examples.map(([, example]) => isValid(parse(example)))).toEqual([true, true, true]);
  for (const mistake of [{ comand: ['a'] }, { command: 'a b' }, { paging: { nxt: 'a' } }, { kind: 'nodes' }]) {
    expect(isValid({ sources: { a: { type: 'custom', ...mistake } } }), JSON.stringify(mistake)).toBe(false);
  }
});

test("a provider's data file can put a setting into the path, name a scheme, and believe an empty list", async () => {
  const folder = settingsFolder();
  const file = folder.write('provider.yaml', {
    title: 'Acme',
    defaults: { base_url: 'https://acme.example', interval: '5m', requests_per_second: 1 },
    auth: { needs: 'to be valid', scheme: 'Token' },
    settings: {
      team: { description: 'The team.' },
      zone: { description: 'The zone.', choices: ['EU', 'US'], default: 'EU' },
    },
    feed: 'machines',
    may_be_empty: true,
    request: { path: '/teams/{team}/machines?zone={zone}' },
    mapping: MAPPING,
  });
  const asked = [];
  const base_url = await serveHttp(({ url, headers }) => asked.push([url, headers.authorization]) && { body: [] });
  const collector = loadProvider(join(folder.cwd, file));
  const source = madeUpSource(collector, { base_url, team: 'a/b?c' }, { ACME_API_KEY: 'key' });

  const run = await dryRun(source, source.feeds[0], BUILT_IN_CATALOGUE, new AbortController().signal);
  expect([run.error, asked]).toEqual([undefined, [['/teams/a%2Fb%3Fc/machines?zone=EU', 'Token key']]]);
  expect(source.feeds[0].scope).toMatchObject({ team: 'a/b?c', zone: 'EU' });
  expect(() => madeUpSource(collector, { base_url, team: '..' })).toThrow('must be more than dots');
});
