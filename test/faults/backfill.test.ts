import { expect, test } from 'vitest';
import { chance } from '../../src/demo/chance.ts';
import { shellOn } from '../support/cli.ts';
import { answersTo, freshLedger } from '../support/ledger.ts';
import { dailyLists, row, servePriceLists } from '../support/price-lists.ts';
import { range } from '../support/ticks.ts';
import { complaints } from './rig.ts';

const HISTORY = [
  'select provider, valid_from, valid_to, price_per_hour from offer_history',
  'select time, provider, event from offer_events',
  'select source, feed, first_snapshot_at, snapshots from feeds',
  'select * from feed_coverage',
];

/** Twenty providers, whose offers come, go and change their prices. */
const marketAt = (age) =>
  range(0, 20)
    .filter((id) => chance(id, age >> 2) < 0.8)
    .map((id) => row({ provider: `p${id}`, usd_hr: 2 + Math.floor(3 * chance(id, age >> 1, 1)) }));

const isFinished = async (ledger) => (await ledger.count('backfill_status where finished_at is not null')) === 1;

test('a past that is cut off by kills goes on where it was, and ends as one that was read in one go', async () => {
  const site = await servePriceLists(dailyLists(60, marketAt));
  const settings = { sources: { tracker: site.source } };
  const undisturbed = await freshLedger();
  await shellOn(undisturbed, settings).run('poll');
  const dayCount = site.days.splice(0).length;

  const ledger = await freshLedger();
  const user = shellOn(ledger, settings);
  const fatalDays = [site.lists[15].date, site.lists[40].date];
  for (const fatalDay of fatalDays) {
    const worker = user.start('run');
    await new Promise((resolve) => {
      site.intercept = async (day) => void (day === fatalDay && resolve(await worker.stop('SIGKILL')));
    });
    expect(await isFinished(ledger)).toBe(false);
  }
  site.intercept = () => undefined;
  const workers = [user.start('run'), user.start('run')];
  await expect.poll(() => isFinished(ledger), { timeout: 60_000 }).toBe(true);

  expect(await answersTo(ledger, HISTORY)).toEqual(await answersTo(undisturbed, HISTORY));
  expect(site.days.length).toBeLessThanOrEqual(dayCount + fatalDays.length);
  await expect.poll(() => ledger.count('gpuledger_private.history_changes')).toBe(0);
  await Promise.all(workers.map((worker) => worker.stop()));
  expect(workers.flatMap(complaints)).toEqual([]);
});

test('polls go on while a past hangs, and afterwards a rule has a usual price and has fired for nothing old', async () => {
  // One H100 has fallen from $4 to $2 today, and another was cheap long ago.
  const lists = dailyLists(40, (age) => [
    row({ usd_hr: age === 0 ? 2 : 4 }),
    row({ gpu: 'h100-pcie', usd_hr: age === 20 ? 1 : 3 }),
  ]);
  const site = await servePriceLists(lists);
  const ledger = await freshLedger();
  const alerts = { low: { when: 'price_below', percent_below_usual: 20, markets: ['list'] } };
  const user = shellOn(ledger, { sources: { tracker: { ...site.source, interval: '1s', timeout: '1m' } }, alerts });

  let polls = 0;
  site.intercept = async (day) => {
    if (!day) polls++;
    if (day !== lists[0].date) return;
    const before = polls;
    await expect.poll(() => polls).toBeGreaterThan(before + 2);
  };
  const worker = user.start('run');
  const fired = () => ledger.column('select text from alert_history');
  await expect.poll(fired, { timeout: 60_000 }).toEqual([expect.stringMatching(/SXM.*usual \$.*gpurentalprices.com/)]);
  await worker.stop();
  expect(complaints(worker)).toEqual([]);
});
