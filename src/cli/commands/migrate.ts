import { Command } from '@commander-js/extra-typings';
import { readVariables } from '../../settings/environment.ts';
import { loadAliases } from '../../settings/parts.ts';
import { migrateWithProgress, summarize, withDatabase } from '../ledger.ts';
import { configOption } from '../options.ts';
import { say } from '../output/terminal.ts';

export const migrate = new Command('migrate').addOption(configOption()).action(({ config }) => {
  const aliases = loadAliases(config, readVariables());
  return withDatabase(false, async (db) => {
    say((await migrateWithProgress(db, aliases)) ? 'Migrated the database.' : 'The database is up to date.');
    await summarize(db);
  });
});
