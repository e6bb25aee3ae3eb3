import { execSync, spawnSync } from 'node:child_process';
import { chownSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { primeItems } from '../support/items.ts';
import { KEYS, simulate, sourceAt } from '../support/provider.ts';
import { postgresPrograms, serverAccount } from '../support/servers.ts';

/** Root starts the server in another way, so root also tries it as a plain user. */
const ACCOUNTS = process.getuid() === 0 ? ['root', 'a plain user'] : ['this user'];
const DROP_ROOT = `
  if (process.getuid() === 0) {
    process.setgid(${serverAccount.gid});
    process.setuid(${serverAccount.uid});
  }`;

test.for(ACCOUNTS)(
  'as %s, a data folder named "a$b & c#d" works, and so does the address that is printed, for psql and for a worker',
  async (account, { skip }) => {
    const isClosed = spawnSync('test', ['-r', resolve('dist/cli/main.js')], serverAccount).status !== 0;
    skip(account === 'a plain user' && isClosed, 'The project is in a folder that only root can read.');
    const provider = await simulate({ singleNode: primeItems(3) });
    const settings = { sources: { prime: sourceAt(provider, 'prime', { interval: '1s' }) } };
    const user = shell({ ...KEYS, PATH: `${await postgresPrograms()}:${process.env.PATH}` }, settings);
    user.env.GPULEDGER_DATA_DIR = join(user.cwd, 'a$b & c#d');
    if (account === 'a plain user') {
      chownSync(user.cwd, serverAccount.uid, serverAccount.gid);
      user.env.NODE_OPTIONS = `--require ./${user.write('drop-root.cjs', DROP_ROOT)}`;
    }
    const keeper = user.start('postgres');
    onTestFinished(() => keeper.stop());
    await expect.poll(() => keeper.stderr).toContain('is up');

    user.env.DATABASE_URL = keeper.stdout.trim();
    const worker = user.start('run');
    await expect.poll(() => worker.stderr).toContain('"outcome":"ok"');
    expect((await worker.stop()).code).toBe(0);
    expect(worker.logs().filter(({ level }) => level !== 'info')).toEqual([]);
    const psql = `psql '${user.env.DATABASE_URL}' -XAtc 'select count(*) from gpuledger.offer_history'`;
    expect(execSync(psql, { env: user.env, encoding: 'utf8' })).toBe('3\n');
  },
);
