/** Walks every folder in src/collectors/TYPE/testcases. docs/adding-a-provider.md describes their files. */
import { existsSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { mutated, mutationsOf } from '../support/hostile.ts';
import { expectCaseToHold, openCase, readCase, setClock } from '../support/testcases.ts';
import { identityFaults } from './identity-faults.ts';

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
  // The providers that are mappings all run the same code, so they share the work of testing it.
  const hostileRuns = existsSync(`src/collectors/${type}/provider.yaml`) ? 15 : 60;

  test('has test cases', () => expect(names, `Add a folder to ${folder}.`).not.toEqual([]));

  describe.each(names)('%s', (name) => {
    const testCase = readCase(type, name);
    const { bodies, expected } = testCase;

    test('gives the expected rows', () => expectCaseToHold(testCase));

    test('gives identities that cover what a buyer would tell apart, and hold no price or stock', async () => {
      const readWith = await openCase(testCase);
      expect(await identityFaults(bodies, async (served) => (await readWith(served)).rows)).toEqual([]);
    });

    test('gives the same offers years later, unless its feed has hasOtherInputs', async () => {
      const read = await openCase(testCase);
      const { reusableOffers } = await read();
      setClock('2040-06-15T13:00Z');
      expect((await read()).reusableOffers).toEqual(reusableOffers);
    });

    test('whatever is in its answers, gives rows that can be stored or an error with a name', async () => {
      const readWith = await openCase(testCase);
      const property = fc.asyncProperty(mutationsOf(bodies), async (mutations) => {
        const { rows, rejected, error } = await readWith(mutated(bodies, mutations));
        expect(error?.kind, error?.message).not.toBe('internal');
        expect(isStorable(rejected)).toBe(true);
        for (const row of rows) expectSound(row);
      });
      await fc.assert(property, { seed: 20_270_101, numRuns: expected.error ? 10 : hostileRuns, endOnFailure: true });
    });
  });
});
