import { UsageError } from '../../model/errors.ts';
import { withDatabase } from '../ledger.ts';
import { readingCommand } from '../options.ts';
import { print, say } from '../output/terminal.ts';
import { stopSignal } from '../signals.ts';

export const postgres = readingCommand('postgres').action(({ demo = false }) =>
  withDatabase(demo, async (_db, { psqlUrl }) => {
    if (!psqlUrl) throw new UsageError('There is no private Postgres, as the address of another server is set.');
    const stop = stopSignal();
    print(psqlUrl);
    say('The private Postgres is up at that address until Ctrl-C.');
    await new Promise((resolve) => stop.addEventListener('abort', resolve));
  }),
);
