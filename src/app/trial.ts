/** Lets a command try out its writes. */
import { TransactionRollbackError } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { requireCurrentSchema, schemaState } from '../database/migration/state.ts';
import { namesDigest } from '../ledger/names.ts';
import { type Aliases, Catalogue } from '../model/catalogue/catalogue.ts';
import { ledger } from '../schema/ledger.ts';
import { migrate } from './migrate.ts';

/**
 * Runs `work` in a transaction that is rolled back. An empty database has a ledger for that long. One that is in use
 * is neither migrated nor given new aliases, as the locks for those would hold up its workers.
 */
export async function withTrialLedger(
  db: Database,
  aliases: Aliases | undefined,
  say: (remark: string) => void,
  work: (transaction: Database) => Promise<void>,
): Promise<void> {
  try {
    await db.transaction(async (transaction) => {
      if ((await schemaState(transaction)) === 'absent') await migrate(transaction, aliases);
      await requireCurrentSchema(transaction);
      const [stored] = await transaction.select({ aliases: ledger.aliases }).from(ledger);
      if (aliases && namesDigest(new Catalogue(aliases)) !== namesDigest(new Catalogue(stored?.aliases)))
        say('This trial uses the aliases that the ledger has. "gpuledger migrate" gives it those in the settings.');
      await work(transaction);
      transaction.rollback();
    });
  } catch (error) {
    if (!(error instanceof TransactionRollbackError)) throw error;
  }
}
