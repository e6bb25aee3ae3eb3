import { Command } from '@commander-js/extra-typings';
import { migrate as migrateLedger } from '../../database/migrate.ts';
import { withDatabase } from '../ledger.ts';
import { configOption } from '../options.ts';
import { say } from '../output/terminal.ts';

export const migrate = new Command('migrate')
  .description('create the ledger, or bring it up to this release')
  .addOption(configOption().hideHelp())
  .action(() =>
    withDatabase(false, async (db) =>
      say((await migrateLedger(db)) ? 'Migrated the database.' : 'The database is up to date.'),
    ),
  );
