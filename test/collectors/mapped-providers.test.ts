/** An expression takes a missing field for no mistake, so each provider's mapping is tried without each field in turn. */
import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { replay } from '../../src/app/cases/replay.ts';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { readSettingsFile } from '../../src/settings/file.ts';
import { readCase } from '../support/testcases.ts';

/** An API means something by leaving out these fields, some of which are the names of places or products. */
const OPTIONAL = {
  cloudrift: /^mig_profile$|^(us|eu|ap)/,
  hyperbolic: /^(gpuFormFactor|ethernetVariant|totalAvailable)$/,
  jarvislabs: /^(spot_price$|reserved_)/,
  latitude: /^vram_per_gpu$/,
  massedcompute: /^gpu_\dx/,
  // The catalogue's other products lack these.
  ovh: /^(planCode|product|blobs|tags|technical|gpu)$/,
};

const fileOf = (type) => `src/collectors/${type}/provider.yaml`;
const CASES = Object.keys(COLLECTORS)
  .filter((type) => existsSync(fileOf(type)))
  .flatMap((type) => readdirSync(`src/collectors/${type}/testcases`).map((name) => [type, name, readCase(type, name)]))
  .filter(([, , { expected }]) => expected.rows?.length > 1);

/** Returns each object within a value. */
const objectsIn = (value) =>
  typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
const holdersOf = (field, bodies) => objectsIn(bodies).filter((each) => Object.hasOwn(each, field));

/** The later row may have lost its price, as that is then not known. */
const isSameOffer = (earlier, later) =>
  later.identity === earlier.identity &&
  later.in_stock === earlier.in_stock &&
  later.currency === earlier.currency &&
  [earlier.price_per_hour, null].includes(later.price_per_hour);

function changesHistory(before, { offers, rejected, error }) {
  // A rejection keeps the offers with its id as they were, and one with no id keeps them all.
  const isKept = (earlier) =>
    offers.some((later) => isSameOffer(earlier, later)) ||
    rejected.some(({ id }) => id === null || id === earlier.cloud_id);
  const isKnown = (later) => before.offers.some((earlier) => isSameOffer(earlier, later));
  return !error && !(before.offers.every(isKept) && offers.every(isKnown));
}

test('each has the name that the catalogue gives it under other sources', () => {
  for (const [type] of CASES) {
    const { title, mapping } = readSettingsFile(fileOf(type));
    expect([mapping.set.provider, BUILT_IN_CATALOGUE.provider(title)]).toEqual([type, type]);
  }
});

test.each(CASES)('%s %s: a missing field delists nothing, and changes no price or stock', async (type, _, testCase) => {
  const { feed, request } = readSettingsFile(fileOf(type));
  const [, collector] = Object.entries(COLLECTORS).find(([name]) => name === type);
  const stop = new AbortController().signal;
  const replayed = { name: type, collector, settings: { ...testCase.settings, type }, feed, stop };
  const read = (bodies) =>
    replay(
      replayed,
      testCase.responses.map((each, index) => ({ ...each, body: bodies[index] })),
    );
  const before = await read(testCase.bodies);
  const fields = new Set(objectsIn(testCase.bodies).flatMap((each) => (Array.isArray(each) ? [] : Object.keys(each))));

  // A page with no link to another is the last.
  fields.delete((request.paging?.cursor ?? request.paging?.next)?.split('.').at(-1));

  const faults = [];
  for (const field of [...fields].filter((each) => !OPTIONAL[type]?.test(each))) {
    // The field goes from its first item, and then from all of them.
    for (const count of new Set([1, holdersOf(field, testCase.bodies).length])) {
      const bodies = JSON.parse(JSON.stringify(testCase.bodies));
      for (const holder of holdersOf(field, bodies).slice(0, count)) delete holder[field];
      if (changesHistory(before, await read(bodies))) faults.push(`${field} is missing from ${count}`);
    }
  }
  expect(faults).toEqual([]);
});
