/** The last release, which many figures are held against. It is built once, from this repository's history. */
import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execute } from '../src/database/private/programs.ts';
import { userOf } from './processes.ts';
import { KEPT_FOLDER } from './server.ts';

const RELEASED_COMMIT = '6dad1c0';

async function releaseFolder() {
  const folder = join(KEPT_FOLDER, `release-${RELEASED_COMMIT}`);
  const marker = join(folder, 'built');
  if (existsSync(marker)) return folder;

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await execute('git', ['archive', '--output', join(folder, 'source.tar'), RELEASED_COMMIT]);
  await execute('tar', ['xf', 'source.tar'], { cwd: folder });
  await execute('npm', ['run', 'build'], { cwd: folder });
  writeFileSync(marker, '');
  return folder;
}

/** Returns a shell that runs its command, and that shell's ledger, which is an empty database. */
export async function releasedUser(context, settings) {
  const ledger = await context.emptyDatabase();
  const user = userOf(context, ledger, settings);
  user.use(await releaseFolder());
  return { ...user, ledger };
}

/** Runs some of its code on a ledger, which only that code can write. Its packages need a process of their own. */
async function runOn({ url }, path, name, args) {
  const script = `
    import { ledgerAt } from './test/support/ledger.ts';
    import { ${name} } from './${path}';
    const ledger = ledgerAt(${JSON.stringify(url)}, () => {});
    await ${name}(${args});
    process.exit();`;
  const options = ['--import', 'tsx', '--input-type', 'module', '--eval', script];
  await execute(process.execPath, options, { cwd: await releaseFolder() });
}

export const released = {
  migrate: (ledger) => runOn(ledger, 'src/app/migrate.ts', 'migrate', 'ledger.db'),
  summarize: (ledger) => runOn(ledger, 'src/ledger/summaries.ts', 'updateSummaries', 'ledger.db'),
  holdFresh: (ledger) => runOn(ledger, 'bench/kept.ts', 'holdFresh', 'ledger'),
  buildMarket: (ledger, ...times) => runOn(ledger, 'bench/market/build.ts', 'buildMarket', `ledger, ${times}`),
  extendMarket: (ledger, ...times) => runOn(ledger, 'bench/market/build.ts', 'extendMarket', `ledger, ${times}`),
  async recordLargeFleet(ledger, ...times) {
    const path = 'bench/large-fleet.ts';
    copyFileSync(path, join(await releaseFolder(), path));
    await runOn(ledger, path, 'recordLargeFleet', `ledger, ${times}`);
  },
};
