/** Upgrades a year of the released format with the real command. */
import { isDeepStrictEqual } from 'node:util';
import { shell } from '../test/support/cli.ts';
import { administer, createDatabase, urlFor } from '../test/support/databases.ts';
import { ledgerAt } from '../test/support/ledger.ts';
import { fillFormat1Year } from './format-1.ts';
import { digestOf, stateOf } from './kept.ts';
import { atMost, report, round } from './measure.ts';

const [KEPT, COPY] = ['bench_format_1', 'bench_upgraded'];
const COUNTED = ['offer_history', 'offer_events', 'replica_history', 'cluster_history', 'outages', 'polls'];

/** Runs `work` on a ledger, and disconnects, as a database that is in use can be neither copied nor renamed. */
async function withLedger(url, work) {
  const cleanUps = [];
  try {
    return await work(ledgerAt(url, (cleanUp) => cleanUps.push(cleanUp)));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const countsIn = (url) =>
  withLedger(url, async (ledger) => {
    const [counts] = await ledger.rows(`select ${COUNTED.map((view) => `(select count(*) from ${view}) as ${view}`)}`);
    return counts;
  });

/** The year gets its name only once it is whole, so that a run which was cut short leaves no half of one to be kept. */
async function keepOldYear(serverUrl) {
  const digest = digestOf(['format-1.ts', '../test/app/upgrades/format-1.sql']);
  if ((await stateOf(serverUrl, KEPT))?.digest === digest) return;
  await administer(serverUrl, `drop database if exists ${KEPT}`);
  console.error('Making a year in the released format, which takes some minutes.');
  await createDatabase(serverUrl, 'template0', COPY);
  // This setting spares the load a check of foreign keys for each of its 17 million rows.
  const url = `${urlFor(serverUrl, new URL(serverUrl).username, COPY)}?session_replication_role=replica`;
  await withLedger(url, (ledger) => fillFormat1Year(ledger, Date.now()));
  await administer(serverUrl, `comment on database ${COPY} is '${JSON.stringify({ digest })}'`);
  await administer(serverUrl, `alter database ${COPY} rename to ${KEPT}`);
}

export async function upgrade({ serverUrl, cleanUp }) {
  await administer(serverUrl, `drop database if exists ${COPY}`);
  await keepOldYear(serverUrl);
  await administer(serverUrl, `create database ${COPY} owner owner template ${KEPT} strategy file_copy`);
  const url = urlFor(serverUrl, 'owner', COPY);
  const before = await countsIn(url);

  const heardAtMs = [performance.now()];
  const command = shell({ DATABASE_URL: url }, undefined, cleanUp).start('migrate');
  command.child.stderr.on('data', () => heardAtMs.push(performance.now()));
  const { code, stderr } = await command.exited;
  heardAtMs.push(performance.now());
  if (code !== 0) throw new Error(`the upgrade failed: ${stderr}`);

  const after = await countsIn(url);
  if (!isDeepStrictEqual(after, before))
    throw new Error(`the upgrade changed history: ${JSON.stringify([before, after])}`);
  report(
    'Upgrading a year of the released format, in seconds',
    `${round(after.offer_history)} spans, ${round(after.offer_events)} events and ${round(after.outages)} outages, all kept`,
    (heardAtMs.at(-1) - heardAtMs[0]) / 1000,
    atMost(300),
  );
  const silencesMs = heardAtMs.slice(1).map((atMs, index) => atMs - heardAtMs[index]);
  report('Its longest silence, in seconds', 'between lines of progress', Math.max(...silencesMs) / 1000, atMost(10));
  await administer(serverUrl, `drop database ${COPY}`);
}
