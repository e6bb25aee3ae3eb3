/** Walks the test cases whose expected.yaml has `past`. docs/adding-a-provider.md describes it. */
import { existsSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import * as COLLECTORS from '../../src/collectors/registry.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { PollError } from '../../src/model/errors.ts';
import { offerRow, replicaRows } from '../../src/polling/dry-run.ts';
import { CLUSTER_READER, OFFER_READER } from '../../src/polling/read.ts';
import { readSlice, slicesOf } from '../../src/polling/slices.ts';
import { mutated, mutationsOf } from '../support/hostile.ts';
import { readCase, serveCase, TEST_SECRETS } from '../support/testcases.ts';

const CASES = Object.keys(COLLECTORS)
  .filter((type) => existsSync(`src/collectors/${type}/testcases`))
  .flatMap((type) => readdirSync(`src/collectors/${type}/testcases`).map((name) => [type, name, readCase(type, name)]))
  .filter(([, , { expected }]) => expected.past);

function rowsOf(feed, item) {
  if (feed.kind === 'offers') return offerRow(item, BUILT_IN_CATALOGUE);
  return replicaRows(item, feed.startupGraceMs, BUILT_IN_CATALOGUE);
}

/** Returns the function that reads the case's past, of each feed that has one, with the given bodies. */
async function openCase(testCase) {
  const served = await serveCase(testCase);
  const file = { sources: { [testCase.type]: served.source } };
  const [source] = buildSettings(file, 'settings.yaml', TEST_SECRETS).sources;
  const window = { since: new Date(testCase.expected.past.since), until: new Date(testCase.expected.past.until) };

  async function* readFeed(feed) {
    const kind = feed.kind === 'offers' ? OFFER_READER : CLUSTER_READER;
    const reader = { ...kind, source, past: feed.past, lastKnown: async () => [] };
    for (const slice of slicesOf(window, feed.past.sliceMs)) {
      for await (const { at, items, rejected } of readSlice(reader, slice, new AbortController().signal)) {
        const rows = [...items.values()].flatMap((item) => rowsOf(feed, item));
        yield { at, rows, rejected: rejected.map(({ reason }) => reason) };
      }
    }
  }

  return async (bodies) => {
    Object.assign(served, { bodies, mistakes: [] });
    const result = { snapshots: [], mistakes: served.mistakes };
    try {
      for (const feed of source.feeds.filter(({ past }) => past)) {
        for await (const snapshot of readFeed(feed)) result.snapshots.push(snapshot);
      }
      return result;
    } catch (error) {
      if (error instanceof PollError) return { ...result, error };
      throw error;
    }
  };
}

describe.each(CASES)('%s %s', (_type, _name, testCase) => {
  const { bodies, expected } = testCase;

  test('gives the expected snapshots of its past', async () => {
    const { snapshots, error, mistakes } = await (await openCase(testCase))(bodies);
    expect(mistakes).toEqual([]);
    expect(error?.kind, error?.message).toBe(expected.past.error);
    expect(snapshots).toMatchObject(
      (expected.past.snapshots ?? []).map(({ at, rows = [], rejected = [] }) => ({
        at: new Date(at),
        rows,
        rejected: rejected.map((words) => expect.stringContaining(words)),
      })),
    );
    expect(JSON.stringify([snapshots, error?.message])).not.toMatch(/must-not-leak|test-api-key|client-secret/);
  });

  test('whatever is in its answers, gives snapshots with a time or an error with a name', async () => {
    const readWith = await openCase(testCase);
    const property = fc.asyncProperty(mutationsOf(bodies), async (mutations) => {
      const { snapshots } = await readWith(mutated(bodies, mutations));
      expect(snapshots.filter(({ at }) => Number.isNaN(+at))).toEqual([]);
    });
    await fc.assert(property, { seed: 20_270_101, numRuns: 30, endOnFailure: true });
  });
});
