import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Recording } from '../../src/app/cases/recording.ts';
import { saveCase } from '../../src/app/cases/save.ts';
import { buildSettings } from '../../src/app/settings.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { dryRun, rowsOf } from '../../src/polling/dry-run.ts';
import { shell } from './cli.ts';
import { readCase, TEST_SECRETS } from './testcases.ts';

export const textIn = (folder) =>
  readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .join('\n');

/** Polls a source and saves it, in this process and without retries. */
export async function saveSource(built, written, variables = {}) {
  const source = { ...built, endpoint: { ...built.endpoint, retries: 0 } };
  const { signal } = new AbortController();
  const startedAt = new Date();
  const feeds = [];
  for (const feed of source.feeds) {
    const recording = new Recording(source);
    feeds.push({ feed, recording, run: await dryRun(recording.source, feed, BUILT_IN_CATALOGUE, signal) });
  }
  const { cwd } = shell();
  const said = await saveCase(join(cwd, 'saved'), { source, written, variables, startedAt, feeds }, signal);
  return {
    said,
    rows: feeds.flatMap(({ run }) => rowsOf(run)),
    error: feeds.find(({ run }) => run.error)?.run.error,
    text: textIn(join(cwd, 'saved')),
    saved: readCase(source.type, 'saved', cwd),
  };
}

export function save(written, variables = TEST_SECRETS, origin = 'settings.yaml') {
  const [source] = buildSettings({ sources: { [written.type]: written } }, origin, variables).sources;
  return saveSource(source, written, variables);
}
