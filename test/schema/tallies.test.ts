/** The counts of snapshots and the peaks of disk use are kept by triggers, and must say what the rows themselves say. */
import { expect, test } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { prune } from '../../src/ledger/prune.ts';
import { removeFeeds } from '../../src/ledger/remove.ts';
import { rewind } from '../../src/ledger/rewind.ts';
import { MINUTE_MS } from '../../src/model/duration.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

const START_MS = Date.now();
const minute = (minutes) => new Date(START_MS + minutes * MINUTE_MS);

/** The replica `b` comes a poll later than `a`, so that their disks are sampled at different times. */
async function record(ledger, source, minutes) {
  const feed = await feedOf(ledger, 'clusters', { source });
  const recorder = await feed.open();
  for (const [index, at] of minutes.entries()) {
    const replicas = ['a', 'b'].slice(0, index + 1).map((id, place) => {
      const disk = { disk_used_bytes: Math.round(1000 * chance(place + feed.id, index)), disk_total_bytes: 1000 };
      return replica(id, 'up', { gauges: { failed_health_checks: null, last_health_check_at: null, ...disk } });
    });
    recorder.add(feed.snapshot(minute(at), [cluster(replicas)]));
    if (index % 5 === 0) await recorder.save();
  }
  await recorder.save();
  return feed;
}

async function expectTalliesToMatch(ledger) {
  expect(await ledger.rows('select source, first_snapshot_at, snapshots from feeds order by 1')).toEqual(
    await ledger.rows(`
      select source, min(started_at) as first_snapshot_at, count(*) as snapshots
      from polls where outcome <> 'failed' group by 1 order by 1`),
  );
  for (const [since, until, step] of [
    [-300, 0, '30 minutes'],
    [-133, -41, '1 hour'],
    [-133, -41, '20 minutes'],
    [-72, -63, '30 minutes'],
  ]) {
    const parameters = [minute(since), minute(until), step];
    const expected = await ledger.rows(
      `select date_bin($3, time, 'epoch') as time, source, cluster_id, cluster,
        max(used_bytes::float8 / total_bytes) as max_used_ratio
      from disk_usage where time >= $1 and time < $2 group by 1, 2, 3, 4 order by 1, 2`,
      ...parameters,
    );
    expect(expected.length).toBeGreaterThan(0);
    expect(await ledger.rows('select * from disk_history($1, $2, $3)', ...parameters)).toEqual(expected);
  }
}

test('snapshots and disk history are those of the polls and samples, through rewinding, pruning and removal', async () => {
  const ledger = await freshLedger();
  const minutes = range(0, 36).map((index) => 8 * index - 243);
  const [kept, removed] = [await record(ledger, 'kept', minutes), await record(ledger, 'removed', minutes)];
  await kept.fail(minute(-250));
  await expectTalliesToMatch(ledger);
  expect(await ledger.rows('select * from poll_summary($1, $2)', minute(-250), minute(-235))).toMatchObject([
    { source: 'kept', polls: 2, failed: 1, partial: 0 },
    { source: 'removed', polls: 1, failed: 0, partial: 0 },
  ]);

  await rewind(ledger.db);
  await expectTalliesToMatch(ledger);
  await prune(ledger.db, minute(-110));
  await expectTalliesToMatch(ledger);
  await ledger.db.transaction((transaction) => removeFeeds(transaction, [removed.id]));
  await expectTalliesToMatch(ledger);
  expect(await ledger.column('select distinct feed_id from gpuledger_private.snapshot_counts')).toEqual([kept.id]);
  expect(await ledger.column('select count(distinct cluster_key) from gpuledger_private.disk_peaks')).toEqual([1]);
});

test('the median duration of polls is that of Postgres, for odd and even numbers and with ties', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  for (const [index, seconds] of [3, 1, 1, 8, 5, 5, 5, 0.25].entries()) {
    await feed.fail(minute(index - 10), 'server', 'oops', seconds * 1000);
    expect(await ledger.column('select median_seconds from poll_summary($1, now())', minute(-10))).toEqual(
      await ledger.column(`
        select percentile_cont(0.5) within group (order by date_part('epoch', finished_at - started_at))
        from gpuledger_private.polls`),
    );
  }
});
