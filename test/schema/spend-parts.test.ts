/** A day, a node and a long window are each worked out in a way of their own, which must not change a figure. */
import { beforeAll, expect, test } from 'vitest';
import { DAY_MS } from '../../src/model/duration.ts';
import { select } from '../../src/queries/select.ts';
import { useCleanUp } from '../support/clean-ups.ts';
import { demoLedger } from '../support/demo.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';

const cleanUp = useCleanUp();
let demo = null;
beforeAll(async () => {
  demo = await demoLedger(cleanUp);
});

const figuresOf = ({
  name: _name,
  source: _source,
  cluster_id: _id,
  cluster: _cluster,
  replica_id: _replica,
  ...figures
}) => figures;
const daysAgo = (days) => new Date(Date.now() - days * DAY_MS);

test("a day's row is the spend of that day, in another zone and currency too", async () => {
  const asked = { time_zone: 'Asia/Kolkata', in_currency: 'EUR' };
  const days = await select(demo.db, 'spend', { ...asked, since: daysAgo(8), until: daysAgo(2), per: 'day' });
  expect(days).toHaveLength(7);
  for (const day of days.slice(1, -1)) {
    const since = new Date(`${day.name}T00:00+05:30`);
    const [whole] = await select(demo.db, 'spend', { ...asked, since, until: new Date(+since + DAY_MS), per: 'all' });
    // The index goes by UTC days, and that of a window's last day is only of the part in the window.
    const index_price_per_gpu_hour = expect.closeTo(whole.index_price_per_gpu_hour, 1);
    expect(figuresOf(day), day.name).toEqual({ ...figuresOf(whole), index_price_per_gpu_hour });
  }
});

test("a node's spend is its row among those of all replicas, with its machine's price and its host's use", async () => {
  const asked = { since: daysAgo(20), until: daysAgo(1), per: 'replica' };
  const all = await select(demo.db, 'spend', asked);
  // The replicas that have had one node to themselves.
  const alone = await demo.rows(`
    select distinct on (source) source, min(replica_id) as replica_id, coalesce(node_id, node_hostname) as node
    from replica_history history
    where valid_from < now() - interval '2 days' and not exists (
      select from replica_history other
      where other.source = history.source and (other.replica_id = history.replica_id)
        <> (coalesce(other.node_id, other.node_hostname) = coalesce(history.node_id, history.node_hostname))
    )
    group by source, 3
    order by source, max(coalesce(valid_to, now())) - min(valid_from) desc`);
  expect(alone.length).toBeGreaterThanOrEqual(3);
  for (const { source, replica_id, node } of alone) {
    const own = all.filter((row) => row.source === source && row.replica_id === replica_id);
    expect(own).toHaveLength(1);
    expect(await select(demo.db, 'spend', { ...asked, sources: [source], nodes: [node] })).toEqual(own);
  }
});

test('a window of many months has each month once', async () => {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters', { staleAfterMs: 400 * DAY_MS });
  await feed.record('2026-01-01Z', [cluster([replica('a', 'up', { price_per_hour: 1, currency: 'USD' })])]);
  const months = await select(ledger.db, 'spend', {
    since: new Date('2026-01-01Z'),
    until: new Date('2026-06-01Z'),
    per: 'month',
  });
  expect(months.map(({ cost }) => cost / 24)).toEqual([31, 28, 31, 30, 31]);
});
