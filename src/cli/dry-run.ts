/** `poll --dry-run`, and its `--save`. */
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Recording } from '../app/cases/recording.ts';
import { requireFreeFolders, saveCase } from '../app/cases/save.ts';
import type { Settings } from '../app/settings.ts';
import type { Source } from '../collectors/source.ts';
import { Catalogue } from '../model/catalogue/catalogue.ts';
import { fields } from '../model/values.ts';
import { dryRun, wouldBeOk } from '../polling/dry-run.ts';
import type { Format } from '../questions/formats.ts';
import { concurrency, type Variables } from '../settings/environment.ts';
import { printDryRuns } from './output/dry-run.ts';
import { say } from './output/terminal.ts';
import { stopSignal } from './signals.ts';

export async function dryRunSources(
  sources: Source[],
  { aliases, writtenSources }: Settings,
  variables: Variables,
  { format, save }: { format: Format; save?: string },
): Promise<void> {
  if (save) requireFreeFolders(sources.map(({ name }) => join(save, name)));
  const catalogue = new Catalogue(aliases);
  const stop = stopSignal();
  const startedAt = new Date();
  const feeds = sources.flatMap((source) => source.feeds.map((feed) => ({ source, feed })));
  const polled = await pLimit(concurrency(variables)).map(feeds, async ({ source, feed }) => {
    const recording = new Recording(source);
    return { source, feed, recording, run: await dryRun(save ? recording.source : source, feed, catalogue, stop) };
  });
  const runs = polled.map(({ source, feed, run }) => ({ source: source.name, feed: feed.name, ...run }));
  printDryRuns(runs, format);
  if (!runs.every(wouldBeOk)) process.exitCode = 1;
  if (!save) return;

  for (const source of sources) {
    const written = fields(writtenSources[source.name]);
    const recorded = { source, written, variables, startedAt, feeds: polled.filter((each) => each.source === source) };
    say(await saveCase(join(save, source.name), recorded, stop));
  }
  say('Keys and network addresses are hidden, but names and ids are not. Read the files before you send them.');
}
