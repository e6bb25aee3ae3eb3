/** Writes a source's recorded dry runs to a folder, as a test case of its collector. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { MAX_READING_BYTES, megabytes } from '../../http/limits.ts';
import { codeOf, UsageError, UserError } from '../../model/errors.ts';
import { fields, without } from '../../model/values.ts';
import { rowsOf } from '../../polling/dry-run.ts';
import { RELEASE } from '../../settings/release.ts';
import { type Case, makeCase, type RecordedSource } from './make.ts';

/** These are long, and `details` can hold the time. */
const UNCHECKED_COLUMNS = new Set(['details', 'identity']);

/** Call this before the poll, so that a mistake in the folder's name wastes no requests. */
export function requireFreeFolders(folders: string[]): void {
  for (const folder of folders) {
    if (existsSync(folder))
      throw new UsageError(`${folder} is there already. Remove it, or give --save another folder.`);
  }
  for (const folder of folders) writing(dirname(folder), () => mkdirSync(dirname(folder), { recursive: true }));
}

/** Returns the sentence that tells the user what was saved. */
export async function saveCase(folder: string, recorded: RecordedSource, stop: AbortSignal): Promise<string> {
  const { source, feeds, startedAt } = recorded;
  if (feeds.some(({ recording }) => recording.isTooLarge)) {
    throw new UserError(
      `The answers of ${source.name} have more than ${megabytes(MAX_READING_BYTES)}, which is too much to save. Narrow it in the settings.`,
    );
  }
  const made = await makeCase(recorded, stop);
  const credits = new Set(feeds.flatMap(({ feed }) => feed.credit ?? []));
  const heading = [`Saved by gpuledger ${RELEASE}, from a source of type ${source.type}.`, ...credits];
  const files = { settings: made.settings, responses: made.responses, expected: expectedOf(made, startedAt) };
  writing(folder, () => {
    // This fails if the folder has appeared since the poll began.
    mkdirSync(folder);
    for (const [name, content] of Object.entries(files)) {
      const yaml = stringify(content, { aliasDuplicateObjects: false, lineWidth: 0, merge: true });
      writeFileSync(join(folder, `${name}.yaml`), `${heading.map((line) => `# ${line}\n`).join('')}${yaml}`);
    }
  });
  const caveat = made.isFaithful
    ? ''
    : ' What had to be left out changes the result, so send the output above with it.';
  return `Saved ${source.name} in ${folder}.${caveat}`;
}

function expectedOf({ runs }: Case, startedAt: Date) {
  return {
    now: startedAt.toISOString(),
    error: runs.find(({ error }) => error)?.error?.kind,
    rows: runs.flatMap(rowsOf).map((row) => without(fields(row), UNCHECKED_COLUMNS)),
    rejected: runs.flatMap(({ rejected }) => rejected.map(({ reason }) => reason)),
  };
}

function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new UserError(`Cannot write ${path} (${codeOf(error)}).`);
  }
}
