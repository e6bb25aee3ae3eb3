import { migrate } from '../../src/app/migrate.ts';
import { withPool } from '../../src/database/connect.ts';
import { execute } from '../../src/database/private/programs.ts';
import { createDatabase, createOwner } from './databases.ts';
import { startPostgres, startRedis } from './servers.ts';

export default async function setup(project) {
  const postgres = await startPostgres();
  const redis = await startRedis();
  const stop = () => Promise.all([postgres.stop(), redis.stop()]);
  try {
    await createOwner(postgres.url);
    await withPool(await createDatabase(postgres.url, 'template0', 'migrated'), migrate);
  } catch (error) {
    await stop();
    throw error;
  }
  project.provide('postgresUrl', postgres.url);
  project.provide('redisUrl', redis.url);
  // Many tests run the built command, so in watch mode it is built again before they are.
  project.onTestsRerun(() =>
    execute(process.execPath, ['scripts/build.js']).catch(({ stderr }) => console.error(stderr)),
  );
  return stop;
}
