import { Command } from '@commander-js/extra-typings';
import { readClock } from '../../database/clock.ts';
import { countPrunable, prune as pruneLedger } from '../../ledger/prune.ts';
import { DAY_MS, parseDuration } from '../../model/duration.ts';
import { UsageError } from '../../model/errors.ts';
import { clockTime, decimal } from '../../model/format.ts';
import { resolveTimeZone } from '../../model/time-zone.ts';
import { parseWhen } from '../../queries/window.ts';
import { readLedger } from '../ledger.ts';
import { configOption, formatOption } from '../options.ts';
import { printRows } from '../output/table.ts';
import { say } from '../output/terminal.ts';
import { tidyUp } from '../writing.ts';

export const prune = new Command('prune')
  .requiredOption('--before <when>', 'a date, or a duration back from now')
  .option('--yes', 'delete it, for good')
  .option('--time-zone <zone>', "such as Europe/Berlin (default: this machine's)")
  .addOption(formatOption())
  .addOption(configOption().hideHelp())
  .action((options) =>
    readLedger({}, async (db) => {
      const zone = resolveTimeZone(options.timeZone);
      const now = await readClock(db);
      const before = parseWhen(options.before, now, zone);
      if (+now - +before < DAY_MS && parseDuration(options.before) !== null) {
        throw new UsageError(
          `--before ${options.before} would keep less than a day. For months, write it as in 6mo; if you mean it, give a date.`,
        );
      }
      if (before > now) throw new UsageError('--before is in the future.');

      const counts = await (options.yes ? pruneLedger : countPrunable)(db, before);
      printRows(counts, options.format, [
        { header: options.yes ? 'DELETED' : 'WOULD DELETE', cell: ({ what }) => what },
        { header: 'ROWS', cell: ({ rows }) => decimal(rows, 0), isNumber: true },
      ]);
      const when = `${clockTime(before, zone)} (${zone})`;
      say(
        options.yes
          ? `The time before ${when} is now unknown.`
          : `Nothing was deleted. To delete the history before ${when} for good, add --yes.`,
      );
      if (options.yes) await tidyUp(db);
    }),
  );
