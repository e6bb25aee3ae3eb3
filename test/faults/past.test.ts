import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../src/model/duration.ts';
import { range } from '../support/ticks.ts';
import { complaints, rig } from './rig.ts';

const SNAPSHOTS = 1000;

test('a file is joined beside a running worker, and an import that is killed as it joins stores nothing', async () => {
  const { ledger, user, startWorker, expectPolling } = await rig('Postgres');
  const worker = startWorker();
  await expectPolling();
  const [firstPollAt] = await ledger.column('select min(started_at) from polls');
  const rows = range(0, SNAPSHOTS).flatMap((age) =>
    range(0, 30).map(
      (id) => `${new Date(firstPollAt - (age + 1) * MINUTE_MS).toJSON()},c${id},H100,2,${1 + (age % 3)}`,
    ),
  );
  const file = user.write('past.csv', ['time,cloud_id,gpu,gpu_count,price_per_hour', ...rows].join('\n'));
  const imported = () => ledger.count('polls where started_at < $1', firstPollAt);

  const killed = user.start('import', 'offers', file, '--source', 's0');
  const copying = `pg_stat_activity where query like 'insert into%offer_spans%' and datname = current_database()`;
  await expect.poll(() => ledger.count(copying), { interval: 10, timeout: 60_000 }).toBe(1);
  await killed.stop('SIGKILL');
  await expectPolling();
  expect(await imported()).toBe(0);

  await user.succeed('import', 'offers', file, '--source', 's0');
  await expectPolling();
  expect(await imported()).toBe(SNAPSHOTS);
  expect(await ledger.rows('select source, origin from feeds')).toEqual([{ source: 's0', origin: 'poll' }]);
  expect(await ledger.count('feed_gaps')).toBe(0);
  expect(await ledger.count("polls where outcome <> 'ok'")).toBe(0);
  expect(await ledger.count("offer_events where event in ('listed', 'delisted') and time = $1", firstPollAt)).toBe(0);
  expect(complaints(worker)).toEqual([]);
});
