import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFirstSettings } from '../../src/app/init.ts';
import { hasSettings, loadSettings } from '../../src/app/settings.ts';
import { shell } from '../support/cli.ts';

const PUBLIC = 'aws azure ecb gpuai gpurentalprices hydrahost linode oracle ovh scaleway vultr'.split(' ');

function initWith(variables) {
  const path = join(shell().cwd, 'gpuledger.yaml');
  const said = writeFirstSettings(path, variables).join('\n');
  return {
    path,
    said,
    types: loadSettings(path, variables)
      .sources.map(({ type }) => type)
      .sort(),
  };
}

test('with no key, it switches on the public price lists and says whom it will ask', () => {
  const { said, types } = initWith({});
  expect(types).toEqual(PUBLIC);
  expect(said).toContain('Scaleway, at https://api.scaleway.com');
  expect(said).not.toMatch(/lium|voltage|hyperbolic/i);
});

test('it adds each source whose key is whole, and writes no key', () => {
  const { path, types } = initWith({ LAMBDA_API_KEY: 'hush', AION_API_KEY: 'hush', VERDA_CLIENT_ID: 'hush' });
  expect(types).toEqual([...PUBLIC, 'lambda'].sort());
  expect(readFileSync(path, 'utf8')).not.toContain('hush');
});

test('it overwrites nothing', () => {
  const { path } = initWith({});
  expect(() => writeFirstSettings(path, { LAMBDA_API_KEY: 'hush' })).toThrow('was left as it is');
  expect(readFileSync(path, 'utf8')).toContain('# lambda:');
});

test("a new provider's key alone makes no source", async () => {
  expect(hasSettings(undefined, { PRIME_API_KEY: 'key' })).toBe(true);
  expect(await shell({ LAMBDA_API_KEY: 'key' }).run('check')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Run "gpuledger init"'),
  });
});
