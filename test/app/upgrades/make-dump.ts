/**
 * Made format-1.sql, by running release 0.1.0 on the scenario's simulated data:
 *
 *     npx tsx test/app/upgrades/make-dump.ts FOLDER_OF_THE_BUILT_RELEASE > test/app/upgrades/format-1.sql
 */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execute } from '../../../src/database/private/programs.ts';
import { answer } from '../../../src/demo/apis.ts';
import { shell } from '../../support/cli.ts';
import { administer, createDatabase, createOwner, urlFor } from '../../support/databases.ts';
import { ledgerAt } from '../../support/ledger.ts';
import { KEYS, serveHttp } from '../../support/provider.ts';
import { postgresPrograms, startLocalPostgres } from '../../support/servers.ts';
import * as scenario from './scenario.ts';

const cleanUps = [];
const cleanUp = (work) => cleanUps.unshift(work);
try {
  const postgres = await startLocalPostgres([]);
  cleanUp(postgres.stop);
  await createOwner(postgres.url);
  await administer(postgres.url, scenario.CREATE_ROLES);
  const ledger = ledgerAt(await createDatabase(postgres.url, 'template0', 'gpuledger'), cleanUp);

  const world = { singleNode: scenario.FIRST_OFFERS, openrelay: scenario.clustersWith(true) };
  const url = await serveHttp(
    (request) => (request.method === 'POST' ? { body: {} } : answer(world, request)),
    cleanUp,
  );
  const user = shell({ DATABASE_URL: ledger.url, HOOK_URL: url, ...KEYS }, scenario.settingsFor({ url }), cleanUp);
  user.use(process.argv[2]);

  for (const file of scenario.FILES) await scenario.importFile(user, file);
  await user.succeed('poll');
  Object.assign(world, { singleNode: scenario.LAST_OFFERS, openrelay: scenario.clustersWith(false) });
  await user.succeed('poll');
  const worker = user.start('run');
  while ((await ledger.count('gpuledger_private.outbox where delivered_at is not null')) < 3) await sleep(200);
  await worker.stop();
  await user.succeed('reader', scenario.READER);
  await ledger.rows(scenario.USER_OBJECTS);

  const options = ['--inserts', '--exclude-schema=gpuledger_queue', urlFor(postgres.url, 'admin', 'gpuledger')];
  const { stdout } = await execute(join(await postgresPrograms(), 'pg_dump'), options);
  // Without the commands that only psql knows, the tests can restore it through any connection.
  const statements = stdout.replace(/^(\\(un)?restrict .*|--( (Name|Data for|Dumped|PostgreSQL).*)?)\n/gm, '');
  console.log(`-- A ledger of simulated data, as release 0.1.0 stored it. make-dump.ts made it.\n`);
  console.log(statements.replace(/\n{3,}/g, '\n\n').trim());
} finally {
  for (const work of cleanUps) await work();
}
