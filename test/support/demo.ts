import { inject } from 'vitest';
import { withPool } from '../../src/database/connect.ts';
import { prepareDemo } from '../../src/demo/backfill.ts';
import { administer, createDatabase } from './databases.ts';
import { copyOfDatabase } from './ledger.ts';

/** The demo's 30 days take seconds to simulate, so the first test that needs them makes a template for the others. */
async function makeTemplateOnce(server) {
  await withPool(server, (db) =>
    db.$client.begin(async (sql) => {
      await sql`select pg_advisory_xact_lock(hashtext('demo template'))`;
      const [template] = await sql`select 1 from pg_database where datname = 'demo'`;
      if (template) return;
      // The name is given last, so that a failure leaves no template that is half filled.
      const url = await createDatabase(server, 'migrated');
      await withPool(url, prepareDemo);
      await administer(server, `alter database ${new URL(url).pathname.slice(1)} rename to demo`);
    }),
  );
}

/** Returns a test's own copy of the demo's ledger, brought up to the present. */
export async function demoLedger(cleanUp) {
  const server = inject('postgresUrl');
  await makeTemplateOnce(server);
  const ledger = await copyOfDatabase('demo', cleanUp);
  await prepareDemo(ledger.db);
  return ledger;
}
