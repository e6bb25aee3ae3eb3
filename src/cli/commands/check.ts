import { Command } from '@commander-js/extra-typings';
import { rateWarnings, warningsFromSettings, warningText } from '../../alerts/warnings.ts';
import { loadSettings } from '../../app/settings.ts';
import { timedFor } from '../../collectors/source.ts';
import { formatDuration } from '../../model/duration.ts';
import { describeAccess, pageAccess } from '../../settings/access.ts';
import { concurrency, databaseUrl, logLevel, readVariables, redisUrl } from '../../settings/environment.ts';
import { configOption, formatOption } from '../options.ts';
import { printRows } from '../output/table.ts';
import { say } from '../output/terminal.ts';

export const check = new Command('check')
  .addOption(configOption())
  .addOption(formatOption())
  .action(({ config, format }) => {
    const variables = readVariables();
    for (const read of [databaseUrl, redisUrl, concurrency, logLevel]) read(variables);
    const whoMayRead = describeAccess(pageAccess(variables));
    const { origin, sources, rules } = loadSettings(config, variables);

    const rows = sources.flatMap((source) =>
      source.feeds.map((feed) => ({
        source: source.name,
        feed: feed.name,
        interval: formatDuration(timedFor(source, feed).intervalMs),
        stale_after: formatDuration(timedFor(source, feed).staleAfterMs),
        base_url: source.endpoint.baseUrl,
        scope: Object.entries(feed.scope ?? {})
          .flatMap(([name, value]) => (value ? `${name}=${value}` : []))
          .join(' '),
      })),
    );
    printRows(rows, format, [
      { header: 'SOURCE', cell: (row) => row.source },
      { header: 'FEED', cell: (row) => row.feed },
      { header: 'EVERY', cell: (row) => row.interval, isNumber: true },
      { header: 'STALE AFTER', cell: (row) => row.stale_after, isNumber: true },
      { header: 'API', cell: (row) => row.base_url },
      { header: 'ONLY', cell: (row) => row.scope, spare: 1 },
    ]);
    for (const rule of rules)
      for (const warning of [...warningsFromSettings(rule, sources), ...rateWarnings(rule, sources)])
        say(warningText(rule, warning));
    for (const { name, describes } of sources) if (describes) say(`${name} describes the nodes of ${describes}.`);
    if (whoMayRead) say(whoMayRead);
    say(`The settings in ${origin} are valid.`);
  });
