/** The worker's memory and processor time, as a user would start it. */
import { chance } from '../src/demo/chance.ts';
import { range } from '../test/support/ticks.ts';
import { RULES, serveMarket } from './live-market.ts';
import { itemOf } from './market.ts';
import { atMost, ms, report, round } from './measure.ts';
import { PROBE, peakMb, processorMs, retainedMb, sourcesOf, stopAndCheckLog, untilPolls, userOf } from './processes.ts';

/** The market is polled about 60 times as often as it really would be, and all its sources coincide every 12 seconds. */
const hasten = (intervalMs) => Math.min(Math.max(intervalMs / 30, 2000), 6000);

/**
 * The peak is read before any probe, as a forced collection makes Node keep its heap smaller afterwards.
 *
 * A process's size swings by more than a short run can leak. What it retains after a collection does not, so that is
 * compared over a second stretch of polls.
 */
async function watch(context, what, settings, [firstPolls, laterPolls], meanwhile) {
  const ledger = await context.freshLedger();
  const worker = userOf(context, ledger, settings, PROBE).start('run');
  const progress = async () => ({ timeMs: processorMs(worker.child.pid), polls: await ledger.count('polls') });
  await untilPolls(ledger, firstPolls, meanwhile);
  const [peak, retainedBefore, before] = [peakMb(worker), await retainedMb(worker), await progress()];
  await untilPolls(ledger, before.polls + laterPolls, meanwhile);
  const [after, retainedAfter] = [await progress(), await retainedMb(worker)];
  await stopAndCheckLog(worker);

  const polls = after.polls - before.polls;
  report(
    `Peak memory ${what}, in MB`,
    `over ${firstPolls} polls; each later one took ${ms((after.timeMs - before.timeMs) / polls)} of processor time`,
    peak,
    atMost(350),
  );
  report(
    'What it retains after more polls, against before them',
    `${round(retainedAfter)} MB against ${round(retainedBefore)} MB, ${round(polls)} polls apart`,
    retainedAfter / retainedBefore,
    atMost(1.1),
  );
}

async function changingOffers(context, offerCount, sourceCount, timing) {
  const world = { singleNode: range(0, offerCount).map((id) => itemOf(id)) };
  const settings = { type: 'prime', feeds: ['gpus'], requests_per_second: 1000, ...timing };
  let changes = 0;
  // One offer gives way to a new one, so that polls must confirm absences too.
  function change() {
    world.singleNode[Math.floor(offerCount * chance(changes))] = itemOf(offerCount + changes++);
  }
  return { sources: await sourcesOf(context, world, 0, sourceCount, settings), change };
}

async function largeFeed(context) {
  const { sources, change } = await changingOffers(context, 60_000, 1, { interval: '5s', stale_after: '5m' });
  const ledger = await context.freshLedger();
  const worker = userOf(context, ledger, { sources }).start('run');
  await untilPolls(ledger, 1, change);
  const beforeMs = processorMs(worker.child.pid);
  await untilPolls(ledger, 4, change);
  const detail = `over 4 polls, the last 3 each taking ${ms((processorMs(worker.child.pid) - beforeMs) / 3)} of processor time`;
  report('Peak memory at 60,000 offers, in MB', detail, peakMb(worker), atMost(2000));
  await worker.stop();
}

export async function memory(context) {
  const { sources, change } = await changingOffers(context, 600, 8, { interval: '1s', stale_after: '1m' });
  await watch(context, 'with 8 feeds of 600 offers', { sources }, [450, 350], change);
  const market = { sources: await serveMarket(context, hasten), alerts: RULES };
  await watch(context, 'on the market, with 50 rules', market, [220, 160]);
  await largeFeed(context);
}
