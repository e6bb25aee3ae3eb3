/**
 * npm run bench [-- SECTION…]
 *
 * It starts a Postgres with default settings. To keep the year of history between runs, set BENCH_DATABASE_URL to a
 * superuser's address on a server that holds nothing else.
 */
import { randomUUID } from 'node:crypto';
import { migrate } from '../src/app/migrate.ts';
import { administer, createDatabase, createOwner, urlFor } from '../test/support/databases.ts';
import { ledgerAt } from '../test/support/ledger.ts';
import { startLocalPostgres } from '../test/support/servers.ts';
import { createBaseline } from './baseline.ts';
import { recordOffers, recordReplicas } from './history.ts';
import { defaults, history } from './queries.ts';
import { commits, measureYear, size } from './storage.ts';
import { fleet, importing, memory, scaling } from './workers.ts';

const ON_HISTORY = { size, history, defaults, commits };
const SECTIONS = { ...ON_HISTORY, importing, fleet, scaling, memory };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (!chosen.every((name) => name in SECTIONS)) throw new Error(`The sections are: ${Object.keys(SECTIONS).join(', ')}`);

const cleanUps = [];
const cleanUp = (work) => cleanUps.unshift(work);
const server = process.env.BENCH_DATABASE_URL
  ? { url: process.env.BENCH_DATABASE_URL, stop() {} }
  : await startLocalPostgres([]);
cleanUp(server.stop);

const exists = async (catalogue, condition) =>
  (await administer(server.url, `select from ${catalogue} where ${condition}`)).length > 0;

async function ledgerNamed(name, fill = () => {}) {
  const isNew = !(await exists('pg_database', `datname = '${name}'`));
  const ledger = ledgerAt(
    isNew ? await createDatabase(server.url, 'template0', name) : urlFor(server.url, 'owner', name),
    cleanUp,
  );
  await migrate(ledger.db);
  if (isNew) await fill(ledger);
  return ledger;
}

async function withHistory() {
  const untilMs = Date.now();
  console.error('Recording a month and a year of history, which takes some minutes.');
  const month = await ledgerNamed('month', async (ledger) => {
    await recordOffers(ledger, 30, untilMs);
    await ledger.rows('vacuum analyze');
    await createBaseline(ledger, 'snapshots', 1);
  });
  const year = await ledgerNamed('year', async (ledger) => {
    await recordOffers(ledger, 365, untilMs);
    await measureYear(ledger);
    await recordReplicas(ledger, 365, untilMs);
    await ledger.rows('vacuum analyze');
  });
  await administer(server.url, 'checkpoint');
  return { month, year };
}

try {
  if (!(await exists('pg_roles', "rolname = 'owner'"))) await createOwner(server.url);
  const freshLedger = () => ledgerNamed(`fresh_${randomUUID().slice(0, 8)}`);
  const context = { cleanUp, freshLedger, ...(chosen.some((name) => name in ON_HISTORY) && (await withHistory())) };
  console.log('| Measure | Detail | Result | Target |\n|---|---|---|---|');
  for (const name of chosen) await SECTIONS[name](context);
} finally {
  for (const work of cleanUps) await work();
}
