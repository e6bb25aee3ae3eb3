import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { buildSettings, loadSettings } from '../../src/app/settings.ts';
import { loadKeptSettings } from '../../src/settings/parts.ts';
import { shell } from '../support/cli.ts';
import { KEYS } from '../support/provider.ts';

const sourceFrom = (settings, variables = KEYS) =>
  buildSettings({ sources: { a: settings } }, 'f.yaml', variables).sources[0];

test('stale_after is three intervals, and at least two minutes', () => {
  expect(['10s', '5m'].map((interval) => sourceFrom({ type: 'prime', interval }).staleAfterMs)).toEqual([
    120_000, 900_000,
  ]);
});

test('the order and repetition of filter values do not make a new scope', () => {
  const scopeOf = (regions) => sourceFrom({ type: 'Prime', filters: { regions } }).feeds[0].scope;
  expect(scopeOf(['eu_west', 'canada', 'canada'])).toEqual(scopeOf('canada, eu_west'));
});

test.each([
  [{ type: 'prime', intervall: '1m' }, 'sources.a: "intervall" is not a setting here. Did you mean "interval"?'],
  [{ type: 'prim' }, 'sources.a.type: "prim" is not known. Did you mean "prime"?'],
  [{}, /sources.a.type: is missing. Use one of: .*prime/],
  [{ type: 'prime', interval: 60 }, 'sources.a.interval: "60" is not a duration. Write a number and a unit'],
  [{ type: 'prime', interval: '10ms' }, 'sources.a.interval: must be 1s or more.'],
  [{ type: 'prime', stale_after: '30s' }, 'sources.a.stale_after: must be longer than interval'],
  [{ type: 'prime', feeds: ['multi-node', 'multi-node-legacy'] }, 'list the same offers. Keep one.'],
  [
    { type: 'prime', filters: { region: 'canada' } },
    'sources.a.filters: "region" is not a setting here. Did you mean "regions"?',
  ],
  [{ type: 'prime', base_url: 'https://me:secret@example.com' }, 'must have no user, password or query'],
  [{ type: 'prime', api_key_env: 'OTHER_KEY' }, 'sources.a has no API key. Put it in OTHER_KEY.'],
  [{ type: 'aion', account_id: 1, project_id: 2, clusters: [3] }, "sources.a.base_url: must be the API's address"],
  [{ type: 'aion', base_url: 'http://a', project_id: 2, clusters: [3] }, 'sources.a.account_id: is missing.'],
])('a mistake is named with its path and its fix: %j', (settings, message) => {
  expect(() => sourceFrom(settings)).toThrow(message);
});

test.each([{ api_key: 'pit_s3cret' }, { api_key_env: 'pit_s3cret' }, { api_key_env: 'pit-s3cret' }])(
  'a key pasted into the file is not echoed: %j',
  (pasted) => {
    expect(() => sourceFrom({ type: 'prime', ...pasted })).toThrow(/^(?![\s\S]*s3cret)/);
  },
);

test('a number in the settings may be in quotes', () => {
  const sources = { prime: { type: 'prime', requests_per_second: '2' } };
  const alerts = {
    cheap: { when: 'price_below', price_per_gpu_hour: '2.50', min_gpu_count: '8' },
    bargain: { when: 'price_below', percent_below_usual: '20' },
    disk: { when: 'disk_full', percent: '85' },
  };
  expect(buildSettings({ sources, alerts }, 'test', KEYS).rules).toMatchObject([
    { description: 'below $2.50 per GPU-hour', filters: { min_gpu_count: 8 } },
    { description: '20% below usual' },
    { description: 'a disk is 85% full' },
  ]);
});

test('a settings file that was named must exist', () => {
  expect(() => loadKeptSettings('nope.yaml', {})).toThrow('Cannot read the settings file nope.yaml');
});

const switchedOn = (example) => example.replace(/^( *)# (?!yaml-)(?= *([\w-]+:( |$)|- ))/gm, '$1');

test('the example file is valid, also with everything in it switched on', () => {
  const example = readFileSync('gpuledger.example.yaml', 'utf8');
  const variables = { ...KEYS, SLACK_WEBHOOK_URL: 'https://example.com/hook' };
  const namesIn = (text) => buildSettings(parse(text), 'example', variables).sources.map(({ name }) => name);
  expect(namesIn(example)).toEqual(['prime']);
  expect(namesIn(switchedOn(example))).toEqual(
    'gpurentalprices aws scaleway hydrahost ecb prime acme serving training dcgm'.split(' '),
  );
});

test('with no file, each key that is set makes a source, and .env is read', async () => {
  const user = shell({ OPENRELAY_API_KEY: 'one' });
  user.write('.env', '\uFEFFOTHER=1\r\n  \r\nPRIME_API_KEY="two"\r\n');
  expect((await user.json('check')).map(({ source }) => source)).toEqual(['prime', 'prime', 'openrelay']);
});

test('a .env whose variables would be passed over is refused, and so is a key in UTF-16', async () => {
  const line = 'DATABASE_URL=postgres://127.0.0.1:1/ledger';
  const user = shell({ PRIME_API_KEY_FILE: 'key.txt' });
  const utf16 = (text) => Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');
  const refusal = (text) => ({ code: 2, stderr: expect.stringContaining(text) });
  user.write('key.txt', utf16('the-key'));
  expect(await user.run('check')).toMatchObject(refusal('key.txt is not UTF-8 text'));
  user.write('.env', utf16(line));
  expect(await user.run('check')).toMatchObject(refusal('.env is not UTF-8 text'));
  user.write('.env', `# set OTHER=1\n$env:${line}\n`);
  expect(await user.run('check')).toMatchObject(refusal('Write DATABASE_URL=value.'));
});

test('a key can come from a file beside the settings', () => {
  const user = shell({}, 'sources:\n  p: { type: prime, api_key_file: key.txt }\n');
  const load = () => loadSettings(join(user.cwd, 'gpuledger.yaml'), {});
  expect(load).toThrow('sources.p.api_key_file');
  user.write('key.txt', 'the-key\n');
  expect(load().sources).toHaveLength(1);
});

test('no source at all, and broken YAML, are usage errors that say what to do', async () => {
  const user = shell();
  expect(await user.run('run')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('set PRIME_API_KEY or OPENRELAY_API_KEY'),
  });
  user.write('gpuledger.yaml', 'sources:\n\tprime: {}\n');
  expect(await user.run('check')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/gpuledger.yaml, line 2: Tabs/),
  });
});

test("an editor's JSON Schema takes the example with everything switched on, and finds mistakes", () => {
  const example = readFileSync('gpuledger.example.yaml', 'utf8');
  const [, path] = /^# yaml-language-server: \$schema=(.+)$/m.exec(example);
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(JSON.parse(readFileSync(path, 'utf8')));
  expect(isValid(parse(switchedOn(example))), JSON.stringify(isValid.errors)).toBe(true);
  expect(isValid({ sources: { a: { type: 'prime', feeds: 'gpus', filters: { regions: 'canada, eu_west' } } } })).toBe(
    true,
  );
  for (const mistake of [
    { sources: { a: { type: 'prim' } } },
    { sources: { a: { type: 'prime', intervall: '1m' } } },
    { sources: { a: { type: 'prime', interval: 60 } } },
    { sources: { a: { type: 'prime', feeds: ['gpu'] } } },
    { sources: { a: { type: 'aion', base_url: 'https://a', account_id: 1, project_id: 2 } } },
    { alerts: { a: { when: 'replica_down', markets: ['spot'] } } },
    { channels: { a: { type: 'slack' } } },
  ]) {
    expect(isValid(mistake), JSON.stringify(mistake)).toBe(false);
  }
});
