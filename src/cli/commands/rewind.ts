import { readClock } from '../../database/clock.ts';
import { feedsAhead, rewind as rewindLedger } from '../../ledger/rewind.ts';
import { counted, utcText } from '../../model/format.ts';
import { feedName } from '../../model/snapshot.ts';
import { readLedger } from '../ledger.ts';
import { readingCommand } from '../options.ts';
import { print, say } from '../output/terminal.ts';
import { tidyUp } from '../writing.ts';

export const rewind = readingCommand('rewind')
  .option('--yes', 'delete them; without this, it only says what would go')
  .action((options) =>
    readLedger(options, async (db) => {
      const ahead = await feedsAhead(db);
      print(`By the clock of Postgres, it is ${utcText(await readClock(db))}.`);
      for (const { source, feed, snapshots, last_snapshot_at } of ahead) {
        const last = last_snapshot_at && utcText(last_snapshot_at);
        print(`${feedName({ source, feed })} has ${counted(snapshots, 'snapshot')} after that, up to ${last}.`);
      }
      if (ahead.length === 0) return say('No snapshot is dated in the future, so there is nothing to do.');
      if (!options.yes) return say('If that clock is right, add --yes to delete those. If it is not, set it right.');
      await rewindLedger(db);
      say('They are deleted. Recording goes on at the next poll.');
      await tidyUp(db);
    }),
  );
