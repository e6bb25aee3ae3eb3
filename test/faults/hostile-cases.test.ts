/** Puts hostile values into the answers of every collector's test cases. */
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { mutated, mutationsOf } from '../support/hostile.ts';
import { openCase, readCase } from '../support/testcases.ts';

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

describe.each(Object.keys(COLLECTORS))('%s', (type) => {
  test.each(readdirSync(`src/collectors/${type}/testcases`))(
    '%s gives rows that can be stored or an error with a name, whatever is in its answers',
    async (name) => {
      const testCase = readCase(type, name);
      const { bodies, expected } = testCase;
      const readWith = await openCase(testCase);
      const property = fc.asyncProperty(mutationsOf(bodies), async (mutations) => {
        const { rows, rejected, error } = await readWith(mutated(bodies, mutations));
        expect(error?.kind, error?.message).not.toBe('internal');
        expect(isStorable(rejected)).toBe(true);
        for (const row of rows) expectSound(row);
      });
      await fc.assert(property, { seed: 20_270_101, numRuns: expected.error ? 10 : 60, endOnFailure: true });
    },
  );
});
