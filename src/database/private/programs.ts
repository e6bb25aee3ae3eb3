/** Finds or installs Postgres's server programs. */
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import envPaths from 'env-paths';
import { messageOf, UserError } from '../../model/errors.ts';

const OLDEST_MAJOR = 15;
const INSTALLED_MAJOR = 17;

export const execute = promisify(execFile);

/** Whom to run a server as. It is empty for the current user. */
export type Account = { uid?: number; gid?: number };

const pathFolders = () => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

export const findOnPath = (program: string): string | undefined =>
  pathFolders()
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));

/** Root's home is closed to the account that runs the server, so root's copy goes elsewhere. */
export const installRoot = (): string =>
  process.getuid?.() === 0
    ? '/var/lib/gpuledger/programs'
    : join(envPaths('gpuledger', { suffix: '' }).data, 'programs');

function versionedFolders(parent: string, name: RegExp): string[] {
  const names = existsSync(parent) ? readdirSync(parent).filter((entry) => name.test(entry)) : [];
  return names.sort((a, b) => b.localeCompare(a, 'en', { numeric: true })).map((entry) => join(parent, entry, 'bin'));
}

const candidateFolders = () => [
  ...pathFolders(),
  ...versionedFolders('/usr/lib/postgresql', /^\d+$/),
  ...versionedFolders('/usr', /^pgsql-\d+$/),
  ...['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'].flatMap((brew) =>
    versionedFolders(`${brew}/opt`, /^postgresql/),
  ),
  ...versionedFolders(installRoot(), /^postgresql/),
];

/** The folder of a server that `account` can run. Data opens only with the major version that made it. */
export async function findPrograms(account: Account, major?: number): Promise<string | undefined> {
  for (const candidate of candidateFolders().filter((folder) => existsSync(join(folder, 'initdb')))) {
    const folder = dirname(realpathSync(join(candidate, 'initdb')));
    try {
      const { stdout } = await execute(join(folder, 'postgres'), ['--version'], { ...account, cwd: '/' });
      const found = Number(/\d+/.exec(stdout)?.[0]);
      if (major ? found === major : found >= OLDEST_MAJOR) return folder;
    } catch {
      // It has only the client programs, or is closed to this account.
    }
  }
  return undefined;
}

/** Installs a package from conda-forge, and returns its programs' folder. It returns nothing without conda. */
export async function installFromCondaForge(spec: string, say: (message: string) => void): Promise<string | undefined> {
  const conda = findOnPath('micromamba') ?? findOnPath('conda');
  if (!conda) return undefined;
  const prefix = join(installRoot(), spec.replace('=', '-'));
  say(`Installing ${spec} from conda-forge into ${prefix}. This happens once.`);
  try {
    await execute(conda, [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '--channel',
      'conda-forge',
      spec,
    ]);
  } catch (error) {
    throw new UserError(`Could not install ${spec}: ${messageOf(error)}`);
  }
  return join(prefix, 'bin');
}

export async function requirePrograms(
  account: Account,
  major: number | undefined,
  say: (message: string) => void,
): Promise<string> {
  const wanted = major ?? INSTALLED_MAJOR;
  const folder = (await findPrograms(account, major)) ?? (await installFromCondaForge(`postgresql=${wanted}`, say));
  if (folder) return folder;
  const command =
    process.platform === 'darwin'
      ? `brew install postgresql@${wanted}`
      : `sudo apt install postgresql${major ? `-${major}` : ''}`;
  const need = major
    ? `The stored data needs PostgreSQL ${major}`
    : `gpuledger needs PostgreSQL ${OLDEST_MAJOR} or later`;
  throw new UserError(`${need}, which is not on this machine. Set DATABASE_URL, or install it:\n  ${command}`);
}
