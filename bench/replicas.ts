/** Fills ledgers with simulated clusters, through the code that records a poll. */
import { chance } from '../src/demo/chance.ts';
import { DAY_MS, HOUR_MS } from '../src/model/duration.ts';
import { cluster, replica } from '../test/support/items.ts';
import { feedOf } from '../test/support/ledger.ts';
import { range } from '../test/support/ticks.ts';

/** Records `clustersAt(hour)` each hour. It stays fresh for a week, so for as long as it is measured. */
export async function recordHourly(ledger, days, untilMs, clustersAt) {
  const feed = await feedOf(ledger, 'clusters', { source: 'fleet', staleAfterMs: 7 * DAY_MS });
  const recorder = await feed.open();
  for (const hour of range(0, 24 * days + 1)) {
    recorder.add(feed.snapshot(untilMs - days * DAY_MS + hour * HOUR_MS, clustersAt(hour)));
    if (hour % 24 === 0) await recorder.save();
  }
  return feed;
}

/**
 * 400 replicas in 20 clusters, each failing about once a week: far more often than in a real
 * fleet. States are recorded each hour. The polls in between and the disk samples are added in bulk.
 */
export async function recordReplicas(ledger, days, untilMs) {
  const feed = await recordHourly(ledger, days, untilMs, (hour) =>
    range(0, 20).map((index) =>
      cluster(
        range(20 * index, 20 * index + 20).map((id) => replica(`r${id}`, chance(id, hour) < 1 / 168 ? 'down' : 'up')),
        { cluster_id: `c${index}`, cluster: `cluster-${index}` },
      ),
    ),
  );
  await addPollsAndDisks(ledger, feed.id, new Date(untilMs - days * DAY_MS), new Date(untilMs));
}

/** Adds a poll every 30 seconds, and a sample of each disk every 15 minutes. It suits every stored format. */
export async function addPollsAndDisks(ledger, feedId, since, until) {
  await ledger.rows(
    `insert into gpuledger_private.polls (started_at, finished_at, feed_id, outcome, requests, items, rejected, changes)
    select time, time + interval '1 second', $1, 'ok', 22, 20, 0, 0
    from generate_series($2::timestamptz + interval '15 seconds', $3, '30 seconds') as time`,
    feedId,
    since,
    until,
  );
  await ledger.rows(
    `insert into gpuledger_private.disk_samples
    select key, time, 1e12 * random(), 1e12
    from (select generate_series($2::timestamptz, $3, '15 minutes')) times (time),
      lateral (select key, time as _ from gpuledger_private.replicas where feed_id = $1 offset 0) replica`,
    feedId,
    since,
    until,
  );
}
