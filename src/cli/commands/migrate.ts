import { Command } from '@commander-js/extra-typings';
import { readVariables } from '../../settings/environment.ts';
import { loadKeptSettings } from '../../settings/parts.ts';
import { withDatabase } from '../ledger.ts';
import { configOption } from '../options.ts';
import { say } from '../output/terminal.ts';
import { prepareLedger, tidyUp } from '../writing.ts';

export const migrate = new Command('migrate').addOption(configOption()).action(({ config }) => {
  const settings = loadKeptSettings(config, readVariables());
  return withDatabase(false, async (db) => {
    say((await prepareLedger(db, settings)) ? 'Migrated the database.' : 'The database is up to date.');
    await tidyUp(db);
  });
});
