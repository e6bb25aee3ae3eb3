/** Connects to a ledger under logins other than its owner's. */
import { randomUUID } from 'node:crypto';
import { readerExists, readerStatements } from '../../src/database/reader.ts';
import { urlFor } from './databases.ts';
import { ledgerAt } from './ledger.ts';

/** A role belongs to the whole server, which the tests share, so each needs a name of its own. */
export const uniqueName = (prefix) => `${prefix}_${randomUUID().slice(0, 8)}`;

export const connectAs = (role, { url }, cleanUp) => ledgerAt(urlFor(url, role, new URL(url).pathname), cleanUp);

/** Makes the login that `gpuledger reader` would make, and connects with it. */
export async function connectAsReader(ledger, cleanUp, name = uniqueName('reader')) {
  const statements = await readerStatements(ledger.db, name, await readerExists(ledger.db, name));
  await ledger.rows(statements.join('\n'));
  return connectAs(name, ledger, cleanUp);
}
