/**
 * npm run bench [-- SECTION…]
 *
 * All data is simulated. It starts a Postgres with default settings, and keeps the long histories between runs in the
 * system's cache folder, or in BENCH_FOLDER. To use a server of your own, set BENCH_DATABASE_URL to a superuser's
 * address on one that holds nothing else.
 */
import { randomUUID } from 'node:crypto';
import { migrate } from '../src/app/migrate.ts';
import { administer, createDatabase, createOwner } from '../test/support/databases.ts';
import { ledgerAt } from '../test/support/ledger.ts';
import { commits } from './commits.ts';
import { deadNodes } from './dead-nodes.ts';
import { defaults } from './defaults.ts';
import { generators } from './generators.ts';
import { deadOffers, movingPrices } from './growth.ts';
import { importing, importingLogs } from './importing.ts';
import { keptHistory } from './kept.ts';
import { memory } from './memory.ts';
import { largeJson, pages } from './pages.ts';
import { polling } from './polling.ts';
import { pollsView } from './polls-view.ts';
import { prometheus } from './prometheus.ts';
import { history } from './queries.ts';
import { marketBills, reliability } from './reliability.ts';
import { rules } from './rules.ts';
import { KEPT_FOLDER, startKeptPostgres } from './server.ts';
import { spend } from './spend.ts';
import { starting } from './starting.ts';
import { size } from './storage.ts';
import { upgrade } from './upgrade.ts';
import { use } from './use.ts';
import { filteredYears, longWindows, shortWindow } from './windows.ts';
import { fleet, scaling } from './workers.ts';

/** Each section, and the kept histories that it finds in its context. */
const SECTIONS = {
  size: [size, 'year', 'month', 'market'],
  history: [history, 'year', 'month'],
  'short-window': [shortWindow, 'year'],
  generators: [generators],
  'long-windows': [longWindows, 'market'],
  'filtered-years': [filteredYears, 'market', 'released_market'],
  defaults: [defaults, 'market'],
  pages: [pages, 'market', 'large_fleet'],
  'large-json': [largeJson, 'large_fleet'],
  'dead-offers': [deadOffers],
  'moving-prices': [movingPrices],
  commits: [commits, 'year', 'month'],
  polling: [polling],
  'polls-view': [pollsView, 'market', 'released_market'],
  starting: [starting],
  importing: [importing],
  logs: [importingLogs],
  fleet: [fleet],
  scaling: [scaling],
  memory: [memory],
  rules: [rules, 'market'],
  'dead-nodes': [deadNodes, 'few_nodes', 'many_nodes'],
  prometheus: [prometheus],
  use: [use],
  spend: [spend],
  reliability: [reliability, 'large_fleet', 'released_large_fleet'],
  'market-bills': [marketBills, 'market'],
  upgrade: [upgrade],
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (!chosen.every((name) => name in SECTIONS)) throw new Error(`The sections are: ${Object.keys(SECTIONS).join(', ')}`);

const cleanUps = [];
const cleanUp = (work) => cleanUps.unshift(work);
async function cleanUpAllBut(count) {
  while (cleanUps.length > count) await Promise.resolve(cleanUps.shift()()).catch(console.error);
}

const server = process.env.BENCH_DATABASE_URL
  ? { url: process.env.BENCH_DATABASE_URL, stop() {} }
  : await startKeptPostgres();
cleanUp(server.stop);
// Ctrl-C does not reach the server, which would stay up.
let stopping = null;
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    stopping ??= cleanUpAllBut(0).finally(() => process.exit(130));
  });
}

const drop = (database) => administer(server.url, `drop database if exists ${database} with (force)`);

async function temporaryDatabase(template) {
  const database = `bench_temporary_${randomUUID().slice(0, 8)}`;
  const url = await createDatabase(server.url, template, database);
  cleanUp(() => drop(database));
  return ledgerAt(url, cleanUp);
}

async function temporaryLedger(template) {
  const ledger = await temporaryDatabase(template);
  await migrate(ledger.db);
  return ledger;
}

async function prepareServer() {
  if ((await administer(server.url, "select from pg_roles where rolname = 'owner'")).length === 0)
    await createOwner(server.url);
  // A run that was killed has left these. On a server that is not its own, they may be those of another run.
  if (process.env.BENCH_DATABASE_URL) return;
  const left = await administer(
    server.url,
    "select datname from pg_database where datname ~ '^(bench_temporary|test)_'",
  );
  for (const { datname } of left) await drop(datname);
}

/** They are built side by side, as one keeps Node busy while another keeps Postgres busy. */
async function keptHistories() {
  const names = [...new Set(chosen.flatMap((name) => SECTIONS[name].slice(1)))];
  if (names.length > 0) console.error(`Histories are kept in ${KEPT_FOLDER}. Simulating them anew takes some minutes.`);
  const ledgers = await Promise.all(names.map((name) => keptHistory(server.url, name, cleanUp)));
  await administer(server.url, 'checkpoint');
  return Object.fromEntries(names.map((name, index) => [name, ledgers[index]]));
}

async function copyOf(ledger) {
  await ledger.closeConnections();
  return temporaryLedger(ledger.database);
}

try {
  await prepareServer();
  const histories = await keptHistories();
  const context = {
    ...histories,
    serverUrl: server.url,
    cleanUp,
    emptyDatabase: () => temporaryDatabase('template0'),
    freshLedger: () => temporaryLedger('template0'),
    // A section that writes takes a copy, so that a kept history stays as it was simulated.
    copyOfMarket: () => copyOf(histories.market),
    copyOfYear: () => copyOf(histories.year),
  };
  console.log('| Measure | Detail | Result | Target |\n|---|---|---|---|');
  for (const name of chosen) {
    const [startedMs, lasting] = [Date.now(), cleanUps.length];
    await SECTIONS[name][0](context);
    await cleanUpAllBut(lasting);
    console.error(`The section ${name} took ${Math.round((Date.now() - startedMs) / 1000)} s.`);
  }
} catch (error) {
  // Stopping closes the connections, which fails whatever was using them.
  if (!stopping) throw error;
} finally {
  await (stopping ?? cleanUpAllBut(0));
}
