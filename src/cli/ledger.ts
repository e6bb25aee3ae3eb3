/** How short commands get at the ledger. */

import { writableAddress } from '../database/address.ts';
import { readClock } from '../database/clock.ts';
import { type Pool, withPool } from '../database/connect.ts';
import { type Location, locate } from '../database/location.ts';
import { requireReadableSchema } from '../database/migration/state.ts';
import { readVariables } from '../settings/environment.ts';
import { say } from './output/terminal.ts';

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
