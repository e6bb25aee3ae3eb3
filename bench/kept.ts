/**
 * The long histories, which are kept between runs. One is built anew if its generator has changed, if the last work on
 * it was cut short, or if it is over 30 days old. Otherwise it is continued up to now.
 */
import { hash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { migrate } from '../src/app/migrate.ts';
import { packPolls } from '../src/ledger/packs.ts';
import { updateSummaries } from '../src/ledger/summaries.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../src/model/duration.ts';
import { administer, createDatabase, urlFor } from '../test/support/databases.ts';
import { ledgerAt } from '../test/support/ledger.ts';
import { createBaseline } from './baseline.ts';
import { writeParquet } from './duckdb/parquet.ts';
import { recordOffers } from './history.ts';
import { recordLargeFleet } from './large-fleet.ts';
import { buildMarket, extendMarket } from './market/build.ts';
import { released } from './release.ts';
import { recordReplacedNodes } from './replaced-nodes.ts';
import { KEPT_FOLDER } from './server.ts';

const MAX_AGE_MS = 30 * DAY_MS;
/** A history that ends less than this long ago is used as it is. */
const RECENT_MS = HOUR_MS;

const MARKET_FILES = ['build', 'load', 'offers', 'record', 'simulation', 'sources'].map((name) => `market/${name}.ts`);
const NODE_FILES = ['replaced-nodes.ts', 'replicas.ts'];
const FLEET_FILES = ['large-fleet.ts', 'replicas.ts'];

const current = {
  migrate: ({ db }) => migrate(db),
  summarize: ({ db }) => packPolls(db).then(() => updateSummaries(db)),
  holdFresh,
};

const HISTORIES = {
  market: {
    days: 365,
    generator: [...MARKET_FILES, 'market.ts', 'replicas.ts'],
    build: buildMarket,
    extend: extendMarket,
    hasParquet: true,
  },
  released_market: {
    days: 365,
    generator: [],
    code: released,
    build: released.buildMarket,
    extend: released.extendMarket,
  },
  year: {
    days: 365,
    generator: ['history.ts', 'market.ts'],
    build: recordOffers,
    extend: recordOffers,
    hasParquet: true,
  },
  // It is asked about its own last day, which the baseline's table holds, so it is not continued.
  month: {
    days: 30,
    generator: ['history.ts', 'market.ts', 'baseline.ts'],
    async build(ledger, startMs, untilMs) {
      await recordOffers(ledger, startMs, untilMs);
      await ledger.rows('vacuum analyze');
      await createBaseline(ledger, 'snapshots', 1);
    },
  },
  // These are asked about their own last days as well.
  few_nodes: { days: 36, generator: NODE_FILES, build: recordReplacedNodes },
  many_nodes: { days: 360, generator: NODE_FILES, build: recordReplacedNodes },
  large_fleet: { days: 365, generator: FLEET_FILES, build: recordLargeFleet },
  released_large_fleet: { days: 365, generator: FLEET_FILES, code: released, build: released.recordLargeFleet },
};

export const digestOf = (files) =>
  hash('sha256', files.map((file) => readFileSync(new URL(file, import.meta.url))).join());

export async function announced(what, work) {
  const startedMs = Date.now();
  console.error(`${what}…`);
  await work();
  console.error(`${what} took ${Math.round((Date.now() - startedMs) / 1000)} s.`);
}

/** Nothing polls while the benchmark measures, so each feed's last snapshot is made to hold for another week. */
export async function holdFresh(ledger) {
  await ledger.rows(`
    update gpuledger_private.feeds set fresh_until = now() + interval '7 days', version = version + 1
    where in_service and last_snapshot_at is not null`);
}

/** A database's comment says what it holds. It has none while it is being written. */
export async function stateOf(serverUrl, database) {
  const [row] = await administer(
    serverUrl,
    `select shobj_description(oid, 'pg_database') as state from pg_database where datname = '${database}'`,
  );
  return JSON.parse(row?.state ?? 'null');
}

async function updateParquet(ledger, name, state) {
  const folder = join(KEPT_FOLDER, 'parquet', name);
  const stateFile = join(folder, 'state.json');
  const origin = `${state.digest} ${state.startMs} ${digestOf(['duckdb/parquet.ts'])}`;
  const written = existsSync(stateFile) ? JSON.parse(readFileSync(stateFile, 'utf8')) : null;
  if (written?.origin === origin && written.untilMs === state.untilMs) return folder;

  const canContinue = written?.origin === origin && written.untilMs < state.untilMs;
  rmSync(canContinue ? stateFile : folder, { recursive: true, force: true });
  await announced(`Writing the ${name} as Parquet`, () =>
    writeParquet(ledger, folder, canContinue ? written.untilMs : state.startMs, state.untilMs),
  );
  writeFileSync(stateFile, JSON.stringify({ origin, untilMs: state.untilMs }));
  return folder;
}

/** Returns the ledger of a history, fresh and summarized, with the name of its database and its folder of Parquet. */
export async function keptHistory(serverUrl, name, cleanUp) {
  const { days, generator, build, extend, hasParquet, code = current } = HISTORIES[name];
  const [database, digest] = [`bench_${name}`, digestOf(generator)];
  const untilMs = Date.now() - (Date.now() % MINUTE_MS);
  let state = await stateOf(serverUrl, database);
  const isUsable = state?.digest === digest && untilMs - state.untilMs < MAX_AGE_MS;
  if (!isUsable) {
    await administer(serverUrl, `drop database if exists ${database} with (force)`);
    await createDatabase(serverUrl, 'template0', database);
  }
  const ledger = ledgerAt(urlFor(serverUrl, 'owner', database), cleanUp);
  await code.migrate(ledger);

  async function write(what, startMs, fill) {
    await ledger.rows(`comment on database ${database} is null`);
    await announced(what, async () => {
      await fill(ledger, startMs, untilMs, state?.untilMs);
      await ledger.rows('vacuum analyze');
    });
    state = { digest, startMs, untilMs };
    await ledger.rows(`comment on database ${database} is '${JSON.stringify(state)}'`);
  }
  if (!isUsable) await write(`Simulating the ${name}`, untilMs - days * DAY_MS, build);
  else if (extend && untilMs - state.untilMs > RECENT_MS) await write(`Continuing the ${name}`, state.startMs, extend);

  /** A worker keeps the summaries current, so a section does that too before it measures. */
  async function summarize() {
    await code.summarize(ledger);
    await ledger.rows('vacuum analyze gpuledger_private.summaries, gpuledger_private.summary_periods');
  }
  await code.holdFresh(ledger);
  await announced(`Summarizing the ${name}`, summarize);
  const parquetFolder = hasParquet ? await updateParquet(ledger, name, state) : null;

  /** The pools connect again when they are next used. */
  const closeConnections = () =>
    administer(
      serverUrl,
      `select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = '${database}' and backend_type = 'client backend'`,
    );
  return { ...ledger, database, parquetFolder, summarize, closeConnections };
}
