/** A provider whose market keeps changing and that remembers what it served, and workers to record it. */
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { shellOn } from '../support/cli.ts';
import { createDatabase, createOwner } from '../support/databases.ts';
import { primeItem } from '../support/items.ts';
import { ledgerAt } from '../support/ledger.ts';
import { simulate, sourceAt } from '../support/provider.ts';
import { openFolder, startLocalPostgres, startLocalRedis } from '../support/servers.ts';
import { range } from '../support/ticks.ts';

const GENERATION_MS = 700;

/** Prices by cloud id. The price of "clock" says which generation a snapshot saw. */
function marketOf(generation) {
  const listed = range(0, 20).filter((id) => chance(id, generation >> 2) < 0.8);
  const prices = listed.map((id) => [`c${id}`, 1 + Math.floor(3 * chance(id, generation >> 3, 1))]);
  return { ...Object.fromEntries(prices), clock: generation };
}

/** Each has servers of its own, for the test to break. Postgres and the workers both get `variables`. */
export async function rig(
  backend,
  { feeds = 1, latencyMs = 0, stale_after = '8s', more, postgresSettings, variables } = {},
) {
  const postgres = await startLocalPostgres(postgresSettings, variables);
  onTestFinished(postgres.stop);
  const redis = backend === 'Redis' ? await startLocalRedis() : null;
  onTestFinished(() => redis?.stop());
  await createOwner(postgres.url);
  const ledger = ledgerAt(await createDatabase(postgres.url));

  const [provider, served, startedAt] = [await simulate(), [], Date.now()];
  async function serveMarket(url) {
    await sleep(latencyMs);
    const generation = 1 + Math.floor((Date.now() - startedAt) / GENERATION_MS);
    served.push({ generation, at: Date.now(), source: url.searchParams.get('cloud_id') });
    const items = Object.entries(marketOf(generation)).map(([id, onDemand]) =>
      primeItem(id, { prices: { onDemand, currency: 'USD' } }),
    );
    return { body: { items, totalCount: items.length } };
  }
  provider.intercept = serveMarket;

  const source = (name, changes) =>
    sourceAt(provider, 'prime', { interval: '1s', stale_after, filters: { cloud_id: name }, ...changes });
  const names = range(0, feeds).map((index) => `s${index}`);
  const settings = { sources: Object.fromEntries(names.map((name) => [name, source(name)])), ...more };
  const user = shellOn(ledger, settings, { ...variables, ...(redis && { REDIS_URL: redis.url }) });
  const workers = [];

  function startWorker(...options) {
    workers.push(user.start('run', ...options));
    return workers.at(-1);
  }

  /** Waits until every feed has new snapshots, with no help. */
  async function expectPolling(timeout = 30_000, count = 2) {
    const since = new Date();
    const query =
      "(select from polls where outcome = 'ok' and started_at > $1 and source = any ($2) group by source having count(*) >= $3) busy";
    await expect.poll(() => ledger.count(query, since, names, count), { timeout }).toBe(feeds);
  }

  /** No lost, repeated, overlapping or invented span. */
  async function expectFaithful() {
    await Promise.all(workers.map((worker) => worker.stop()));
    const snapshots = await ledger.rows(
      `select source, started_at, finished_at,
        (select json_object_agg(cloud_id, price_per_hour) from offers_at(started_at, sources => array[source])) as prices
      from polls where outcome = 'ok' and source = any ($1)`,
      names,
    );
    for (const { source, started_at, finished_at, prices } of snapshots) {
      const during = served.filter(
        (each) => each.source === source && each.at >= started_at && each.at <= +finished_at + 1000,
      );
      expect(during.map(({ generation }) => generation)).toContain(prices.clock);
      // A poll that finds something missing reads again, and merges the two.
      expect(during.map(({ generation }) => ({ ...marketOf(generation), ...marketOf(prices.clock) }))).toContainEqual(
        prices,
      );
    }
    const announced = workers
      .flatMap((worker) => worker.logs())
      .filter(({ outcome, source }) => outcome === 'ok' && names.includes(source));
    expect(snapshots.length).toBeGreaterThanOrEqual(announced.length);
    expect(await ledger.count('(select from polls group by source, feed, started_at having count(*) > 1) twice')).toBe(
      0,
    );

    const neighbours = `(select *, lag(coalesce(valid_to, 'infinity')) over offer as previous_to, lag(price_per_hour) over offer as previous_price
      from offer_history window offer as (partition by offer_id order by valid_from)) span`;
    expect(await ledger.count(`${neighbours} where previous_to > valid_from`)).toBe(0);
    expect(await ledger.count(`${neighbours} where previous_to = valid_from and previous_price = price_per_hour`)).toBe(
      0,
    );
    expect(
      await ledger.count(
        "offer_history span where not exists (select from polls where source = span.source and started_at = valid_from and outcome = 'ok')",
      ),
    ).toBe(0);
  }

  return {
    postgres,
    redis,
    ledger,
    provider,
    serveMarket,
    source,
    settings,
    user,
    startWorker,
    expectPolling,
    expectFaithful,
  };
}

export function scratchFolder() {
  const folder = openFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const BACKEND_NAMES = ['Postgres', 'Redis'];

export const complaints = (worker) =>
  worker
    .logs()
    .filter(({ level, outcome }) => level === 'error' && !outcome)
    .map(({ msg }) => msg);
