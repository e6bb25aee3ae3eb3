/** Fills ledgers with simulated history, through the code that records a poll. */
import { chance } from '../src/demo/chance.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../src/model/duration.ts';
import { cluster, replica } from '../test/support/items.ts';
import { feedOf } from '../test/support/ledger.ts';
import { range } from '../test/support/ticks.ts';
import { minutes } from './market.ts';

/** So that the ledgers stay fresh for as long as they are measured. */
const staleAfterMs = 7 * DAY_MS;

/** A poll a minute. Saved each hour and vacuumed each week, so that spans are closed by updates, as in real use. */
export async function recordOffers(ledger, days, untilMs) {
  const feed = await feedOf(ledger, 'offers', { source: 'market', staleAfterMs });
  const recorder = await feed.open();
  let timeMs = untilMs - days * DAY_MS;
  let count = 0;
  for (const items of minutes()) {
    recorder.add(feed.snapshot(timeMs, [], { items, finishedAt: new Date(timeMs + 900) }));
    if (++count % 60 === 0) await recorder.save();
    if (count % (7 * 1440) === 0) await ledger.rows('vacuum analyze gpuledger_private.offer_spans');
    timeMs += MINUTE_MS;
    if (timeMs > untilMs) break;
  }
  await recorder.save();
}

/**
 * 400 replicas in 20 clusters, each failing about once a week: far more often than in a real
 * fleet. States are recorded each hour. The polls in between and the disk samples are added in bulk.
 */
export async function recordReplicas(ledger, days, untilMs) {
  const feed = await feedOf(ledger, 'clusters', { source: 'fleet', staleAfterMs });
  const recorder = await feed.open();
  const since = new Date(untilMs - days * DAY_MS);
  for (const hour of range(0, 24 * days + 1)) {
    const stateOf = (id) => (chance(id, hour) < 1 / 168 ? 'down' : 'up');
    const clusters = range(0, 20).map((index) =>
      cluster(
        range(20 * index, 20 * index + 20).map((id) => replica(`r${id}`, stateOf(id))),
        { cluster_id: `c${index}`, cluster: `cluster-${index}` },
      ),
    );
    recorder.add(feed.snapshot(+since + hour * HOUR_MS, clusters));
    if (hour % 24 === 0) await recorder.save();
  }
  await ledger.rows(
    `insert into gpuledger_private.polls (started_at, finished_at, feed_id, outcome, requests, items, rejected, changes)
    select time, time + interval '1 second', $1, 'ok', 22, 20, 0, 0
    from generate_series($2::timestamptz + interval '15 seconds', $3, '30 seconds') as time`,
    feed.id,
    since,
    new Date(untilMs),
  );
  await ledger.rows(
    `insert into gpuledger_private.disk_samples
    select key, time, 1e12 * random(), 1e12
    from (select generate_series($1::timestamptz, $2, '15 minutes')) times (time), lateral (select key, time as _ from gpuledger_private.replicas offset 0) replica`,
    since,
    new Date(untilMs),
  );
}
