import { randomBytes } from 'node:crypto';
import { InvalidArgumentError } from '@commander-js/extra-typings';
import { sql } from 'drizzle-orm';
import { readerExists, readerStatements } from '../../database/reader.ts';
import { codeOf, UserError } from '../../model/errors.ts';
import { readSecret, readVariables } from '../../settings/environment.ts';
import { readLedger, type Work } from '../ledger.ts';
import { readingCommand } from '../options.ts';
import { print, say } from '../output/terminal.ts';
import { writeLedger } from '../writing.ts';

const INSUFFICIENT_PRIVILEGE = '42501';

function roleName(name: string): string {
  if (/^(?!pg_|public$|none$)[a-z_][a-z0-9_-]{0,62}$/.test(name)) return name;
  throw new InvalidArgumentError('Use up to 63 lower-case letters, digits, "_" and "-".');
}

export const reader = readingCommand('reader')
  .argument('<name>', 'its password is GPULEDGER_READER_PASSWORD, or is made up and shown once', roleName)
  .option('--new-password', 'make up a new password for a login that is already there')
  .action((name, options) => {
    const work: Work = async (db) => {
      const exists = await readerExists(db, name);
      const given = readSecret(readVariables(), 'GPULEDGER_READER_PASSWORD');
      const madeUp = !given && (!exists || options.newPassword) ? randomBytes(24).toString('base64url') : undefined;
      const statements = await readerStatements(db, name, exists, given ?? madeUp);
      try {
        await db.transaction((transaction) => transaction.execute(sql.raw(statements.join('\n'))));
      } catch (error) {
        if (codeOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
        for (const statement of statements) print(statement);
        if (madeUp) say(`The password in this SQL is ${madeUp}`);
        throw new UserError(
          'This login may not manage that role. Ask an administrator to run the SQL above in this database.',
        );
      }

      const { host, port, database } = db.$client.options;
      say(`${exists ? 'Updated' : 'Created'} a read-only login. For Grafana or psql:`);
      print(`host      ${host[0]}:${port[0]}`);
      print(`database  ${database}`);
      print(`user      ${name}`);
      print(`password  ${madeUp ?? (given ? '(GPULEDGER_READER_PASSWORD)' : '(as before)')}`);
    };
    return options.demo ? readLedger(options, work) : writeLedger({}, work);
  });
