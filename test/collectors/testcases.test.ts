/** Walks every folder in src/collectors/TYPE/testcases. docs/adding-a-provider.md describes their files. */
import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { expectCaseToHold, openCase, readCase, setClock } from '../support/testcases.ts';
import { identityFaults } from './identity-faults.ts';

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
    const testCase = readCase(type, name);
    const { bodies } = testCase;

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
  });
});
