import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idsIn, item, settingsFolder } from './support.ts';

const PRINT = `echo '${JSON.stringify([item('a')])}'`;
const script = (text) => ['/bin/sh', '-c', text];

test("it runs in the settings' folder, and its arguments stay as they are", async () => {
  const folder = settingsFolder();
  chmodSync(join(folder.cwd, folder.write('list', `#!/bin/sh\nprintf '%s|' "$@" > arguments\n${PRINT}`)), 0o755);
  expect(idsIn(await folder.read({ command: ['./list', '$HOME; *', ' a b', '', 8] }))).toEqual(['a']);
  expect(readFileSync(join(folder.cwd, 'arguments'), 'utf8')).toBe('$HOME; *| a b||8|');
});

const SECRETS = {
  DATABASE_URL: 'postgres://ledger:pä%2Fss@db-1:5432,db-2:5432/ledger?sslmode=require',
  POSTGRES_PASSWORD: 'pä/ss',
  SAME_DATABASE: 'postgresql://reader@db-1:5432,db-2:5432/ledger',
  PGHOST: 'db-1',
  REDIS_URL_FILE: 'set below',
  REDIS_ARGS: '--requirepass bin',
  GPULEDGER_PASSWORD: 'pages-password',
  LAMBDA_API_KEY: 'key-of-a-type-not-in-use',
  TEAM_KEY: 'key-of-another-source',
  COPY_OF_FILE: 'Bearer key-in-a-file-of-another',
  HOOK: 'https://hooks.example/secret-path',
  AWS_ACCESS_KEY_ID: 'made-up-id',
  AWS_SECRET_ACCESS_KEY: 'made-up-secret',
};
const OTHERS = {
  sources: {
    team: { type: 'prime', api_key_env: 'TEAM_KEY' },
    filed: { type: 'runpod', api_key_file: 'other.key' },
    aws: { type: 'aws', feeds: ['spot-history'], regions: ['us-east-1'] },
  },
  channels: { chat: { type: 'slack', url_env: 'HOOK' } },
};

function folderWithSecrets(variables) {
  const folder = settingsFolder({ ...SECRETS, ...variables });
  folder.write('other.key', 'key-in-a-file-of-another\n');
  folder.env.REDIS_URL_FILE = join(folder.cwd, folder.write('redis.url', 'redis://:bin@localhost'));
  return folder;
}

test.each([
  [{}, {}],
  [{ api_key_env: 'ACME_KEY' }, { ACME_KEY: 'own-key' }],
  [{ api_key_env: 'TEAM_KEY' }, { TEAM_KEY: SECRETS.TEAM_KEY }],
  [{ api_key_file: 'own.key' }, { CUSTOM_API_KEY: 'own-key-in-a-file' }],
])("it is given its own key, and no other secret of the worker's: %j", async (settings, ownKey) => {
  const harmless = { ZONE: 'ams', NO_PROXY: 'localhost', INVENTORY: 'postgres://me:mine@inventory/racks' };
  const folder = folderWithSecrets({ ...harmless, ...(ownKey.ACME_KEY && ownKey) });
  folder.write('own.key', 'own-key-in-a-file\n');
  await folder.read({ command: script('env > seen'), ...settings }, OTHERS);

  const lines = readFileSync(join(folder.cwd, 'seen'), 'utf8').split('\n');
  const seen = Object.fromEntries(lines.map((line) => line.split('=')));
  expect(seen).toMatchObject({ ...harmless, ...ownKey, PATH: process.env.PATH });
  expect(Object.keys(SECRETS).filter((name) => name in seen && !(name in ownKey))).toEqual([]);
});

test('a failure has the end of its standard error, with secrets hidden even if it found them in a file', async () => {
  const folder = folderWithSecrets({ ACME_KEY: 'own-key', VENDOR_TOKEN: 'named-by-no-setting' });
  folder.write('found', `${'early '.repeat(50_000)}\n\x1b[31m${SECRETS.DATABASE_URL} pä/ss ${SECRETS.HOOK}\n`);
  const command = script(`${PRINT}; cat found >&2; echo "$ACME_KEY $VENDOR_TOKEN refused" >&2; exit 3`);
  const { error } = await folder.read({ command, api_key_env: 'ACME_KEY' }, OTHERS);
  expect(error.message).toMatch(/^The command \/bin\/sh exited with code 3\. .{400,560}(\[key\] ){5}refused$/);
});

test('its key is hidden in what it prints', async () => {
  const command = script(PRINT.replace('"a"', `"'$ACME_KEY'"`));
  const folder = settingsFolder({ ACME_KEY: 'acme-key-0123456789' });
  expect(idsIn(await folder.read({ command, api_key_env: 'ACME_KEY' }))).toEqual(['[key]']);
});

test.each([
  ['could not be started (ENOENT)', './not-there'],
  ['was ended by SIGKILL', script(`${PRINT}; kill -9 $$`)],
  ['printed too much', ['yes']],
  ['It is empty', ['true']],
  ['not UTF-8', script(String.raw`printf '\377'`)],
])('it fails the poll: %s', async (message, command) => {
  expect(idsIn(await settingsFolder().read({ command }))).toContain(message);
});

test('what a child prints after the program has exited is still part of the list', async () => {
  const lines = ['a', 'b'].map((id) => `echo '${JSON.stringify(item(id))}'`);
  const command = script(`${lines[0]}; (sleep 0.1; ${lines[1]}) &`);
  expect(idsIn(await settingsFolder().read({ command }))).toEqual(['a', 'b']);
});

/** A child that nobody has reaped yet has ended too. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test.each([
  ['succeeds', PRINT, undefined],
  ['fails', 'exit 1', 'server'],
  ['hangs', 'wait', 'timeout'],
  ['is stopped', 'wait', 'interrupted'],
])('its children are ended when it %s', async (_how, ending, kind) => {
  const folder = settingsFolder();
  const pidFile = join(folder.cwd, 'pid');
  const stop = new AbortController();
  const command = script(`sleep 60 > /dev/null & echo $! > new; mv new pid; ${ending}`);
  const run = folder.read({ command, timeout: kind === 'timeout' ? '500ms' : '20s' }, {}, stop.signal);
  await expect.poll(() => existsSync(pidFile)).toBe(true);
  if (kind === 'interrupted') stop.abort();
  expect((await run).error?.kind).toBe(kind);
  await expect.poll(() => isRunning(Number(readFileSync(pidFile, 'utf8')))).toBe(false);
});
