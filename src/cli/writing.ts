/** What the commands that write to the ledger do before and after their work. */
import type { Pool } from '../database/connect.ts';
import { storeContracts } from '../ledger/contracts.ts';
import { packPolls } from '../ledger/packs.ts';
import { updateSummaries } from '../ledger/summaries.ts';
import { SECOND_MS } from '../model/duration.ts';
import { counted } from '../model/format.ts';
import { contractsJson } from '../queries/contracts.ts';
import type { KeptSettings } from '../settings/parts.ts';
import { type Work, withDatabase } from './ledger.ts';
import { Progress } from './output/terminal.ts';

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
