import { mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { execute } from '../../src/database/private/programs.ts';
import { shellOn } from '../support/cli.ts';
import { primeItems } from '../support/items.ts';
import { emptyDatabase } from '../support/ledger.ts';
import { simulate, sourceAt } from '../support/provider.ts';

test('the packed tarball works outside the checkout, with only its declared dependencies', async () => {
  const [ledger, provider] = [await emptyDatabase(), await simulate({ singleNode: primeItems(3) })];
  const { cwd, env } = shellOn(ledger, { sources: { prime: sourceAt(provider, 'prime') } });
  await execute('npm', ['pack', '--ignore-scripts', '--pack-destination', cwd]);
  await execute('tar', ['xzf', `gpuledger-${manifest.version}.tgz`], { cwd });
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(join(cwd, 'node_modules', name, '..'), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(cwd, 'node_modules', name));
  }

  const gpuledger = (...args) => execute(join(cwd, 'package', manifest.bin.gpuledger), args, { cwd, env });
  expect((await gpuledger('--version')).stdout).toBe(`${manifest.version}\n`);
  // This reads the data file of every provider that is a mapping.
  await gpuledger('init', '--config', 'first.yaml');
  await gpuledger('poll');
  expect(await ledger.count('offers_now')).toBe(3);
});
