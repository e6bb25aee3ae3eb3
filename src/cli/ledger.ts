/** How short commands get at the ledger. */

import { writableAddress } from '../database/address.ts';
import { readClock } from '../database/clock.ts';
import { type Pool, withPool } from '../database/connect.ts';
import { type Location, locate } from '../database/location.ts';
import { requireReadableSchema } from '../database/migration/state.ts';
import { storeContracts } from '../ledger/contracts.ts';
import { packPolls } from '../ledger/packs.ts';
import { updateSummaries } from '../ledger/summaries.ts';
import { SECOND_MS } from '../model/duration.ts';
import { counted } from '../model/format.ts';
import { contractsJson } from '../queries/contracts.ts';
import { readVariables } from '../settings/environment.ts';
import type { KeptSettings } from '../settings/parts.ts';
import { Progress, say } from './output/terminal.ts';

export type Work = (db: Pool, location: Location) => Promise<void>;

const INTERRUPTED = 130;

export async function withDatabase(isDemo: boolean, work: Work): Promise<void> {
  const location = await locate(readVariables(), isDemo, say);
  // Ctrl-C does not reach a private server, which would stay up.
  process.once('SIGINT', () => location.release().finally(() => process.exit(INTERRUPTED)));
  try {
    const url = await preferWritable(location.url);
    await withPool(url, (db) => work(db, { ...location, url }));
  } finally {
    await location.release();
  }
}

/** Picks, of several hosts, the one that workers write to. A reader's login may write on none, and takes any. */
async function preferWritable(url: string): Promise<string> {
  const writable = writableAddress(url);
  if (writable === url) return url;
  return withPool(writable, readClock).then(
    () => writable,
    () => url,
  );
}

export function readLedger({ demo = false }: { demo?: boolean }, work: Work): Promise<void> {
  return withDatabase(demo, async (db, location) => {
    if (demo) {
      say('This is simulated data.');
      const { prepareDemo } = await import('../demo/backfill.ts');
      await prepareDemo(db);
    } else {
      await requireReadableSchema(db);
    }
    await work(db, location);
  });
}

/** Migrates, and stores what the ledger keeps of the settings. Returns whether there was anything to migrate. */
export async function prepareLedger(db: Pool, { aliases, contracts }: KeptSettings): Promise<boolean> {
  const { migrate } = await import('../app/migrate.ts');
  const progress = new Progress();
  const listener = { everyMs: SECOND_MS, report: (sentence: string) => progress.show(() => sentence) };
  const hasMigrated = await migrate(db, aliases, listener).finally(() => progress.clear());
  await storeContracts(db, contractsJson(contracts));
  return hasMigrated;
}

export function writeLedger(settings: KeptSettings, work: Work): Promise<void> {
  return withDatabase(false, async (db, location) => {
    await prepareLedger(db, settings);
    await work(db, location);
  });
}

/** Packs old polls and updates the summaries after a command has changed the past, as no worker may be running to do so. */
export async function tidyUp(db: Pool): Promise<void> {
  let sentence = 'Packing old polls';
  async function work(): Promise<void> {
    await packPolls(db, (packed) => {
      sentence = `Packed ${counted(packed, 'old poll')}`;
    });
    sentence = 'Summarizing the history';
    await updateSummaries(db, (done, total) => {
      sentence = `Summarized ${done} of ${total} periods`;
    });
  }
  await new Progress().during(work(), () => sentence);
}
