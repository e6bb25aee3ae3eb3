/** The arguments that only spare Postgres some reading change no answer. */
import { expect, test } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

/** In each source, r0 has been down all the time. Nothing has been heard of the second for ten days. */
async function failingFleets() {
  const ledger = await freshLedger();
  const startMs = Date.now() - 20 * DAY_MS;
  for (const [source, polls] of Object.entries({ fresh: 80, stale: 40 })) {
    const feed = await feedOf(ledger, 'clusters', { source, staleAfterMs: DAY_MS });
    const recorder = await feed.open();
    for (const poll of range(0, polls)) {
      const stateOf = (id) => (id === 0 || chance(id, poll) < 0.1 ? 'down' : 'up');
      const replicas = range(0, 12).map((id) => replica(`r${id}`, stateOf(id)));
      recorder.add(feed.snapshot(startMs + 6 * poll * HOUR_MS, [cluster(replicas)]));
    }
    await recorder.save();
  }
  return ledger;
}

test('the latest outages and the states of some replicas are the same as in the whole list', async () => {
  const ledger = await failingFleets();
  for (const daysAgo of [0.01, 5]) {
    const window = [new Date(Date.now() - 19 * DAY_MS), new Date(Date.now() - daysAgo * DAY_MS)];
    const outages = (latest) =>
      ledger.rows(
        `select * from outages_between($1, $2, latest => $3)
        order by ended_at is not null, started_at desc, source, replica_id`,
        ...window,
        latest,
      );
    const whole = await outages(null);
    const openCount = whole.filter(({ ended_at }) => ended_at === null).length;
    for (const latest of [1, 8, 1000]) {
      const count = Math.max(latest, openCount);
      expect((await outages(latest)).slice(0, count)).toEqual(whole.slice(0, count));
    }
    expect((await outages(1)).length).toBeLessThan(whole.length);

    expect(await ledger.rows("select * from replica_states($1, $2, replica_ids => '{r0,r3}')", ...window)).toEqual(
      await ledger.rows("select * from replica_states($1, $2) where replica_id in ('r0', 'r3')", ...window),
    );
  }
});
