/** The processor time that a worker spends on a poll of 6,000 offers in 60 pages, against the last release's. */
import { setTimeout as sleep } from 'node:timers/promises';
import { chance } from '../src/demo/chance.ts';
import { range } from '../test/support/ticks.ts';
import { itemOf } from './market.ts';
import { atLeast, ms, report } from './measure.ts';
import { processorMs, sourcesOf, stopAndCheckLog, userOf } from './processes.ts';
import { releasedUser } from './release.ts';

const OFFERS = 6000;
/** Both versions still compile code through their first dozen polls, and a full collection comes only every 20 or so. */
const WARMING_POLLS = 15;
const MEASURED_POLLS = 30;
const SETTINGS = { type: 'prime', feeds: ['gpus'], requests_per_second: 1000, interval: '2s', stale_after: '5m' };

/** Changes 1% of the offers, and puts a new offer in the place of another. */
function changeOffers(items, ids, round) {
  for (const index of range(0, OFFERS / 100)) {
    const place = Math.floor(OFFERS * chance(round, index));
    items[place] = itemOf(ids[place], round);
  }
  const place = Math.floor(OFFERS * chance(round));
  ids[place] = OFFERS + round;
  items[place] = itemOf(ids[place]);
}

/** Returns the mean time of a poll, with all else that the worker does meanwhile. Each worker has an API of its own. */
async function timesOf(context, makeUser) {
  const ids = range(0, OFFERS);
  const items = ids.map((id) => itemOf(id));
  const user = await makeUser({ sources: await sourcesOf(context, { singleNode: items }, 0, 1, SETTINGS) });
  const worker = user.start('run');
  const polls = () => worker.logs().filter(({ outcome }) => outcome !== undefined);

  async function meanMs(count, beforeEach) {
    const startMs = processorMs(worker.child.pid);
    for (const _ of range(0, count)) {
      const done = polls().length;
      beforeEach(done);
      while (polls().length === done && worker.child.exitCode === null) await sleep(20);
      if (polls().at(-1)?.outcome !== 'ok') throw new Error(`a poll failed: ${worker.logs().at(-1)?.msg}`);
    }
    return (processorMs(worker.child.pid) - startMs) / count;
  }

  const keep = () => {};
  const change = (round) => changeOffers(items, ids, round);
  await meanMs(WARMING_POLLS, keep);
  const unchanged = await meanMs(MEASURED_POLLS, keep);
  await meanMs(WARMING_POLLS, change);
  const changed = await meanMs(MEASURED_POLLS, change);
  await stopAndCheckLog(worker);
  return { unchanged, changed };
}

export async function polling(context) {
  const [now, before] = await Promise.all([
    timesOf(context, async (settings) => userOf(context, await context.freshLedger(), settings)),
    timesOf(context, (settings) => releasedUser(context, settings)),
  ]);
  for (const [name, what, target] of [
    ['unchanged', 'A poll of 6,000 unchanged offers', 4],
    ['changed', 'The same with 1% changed and one replaced', 3],
  ]) {
    const detail = `${ms(now[name])} against ${ms(before[name])}`;
    report(`${what}, times less processor time than 0.2.0`, detail, before[name] / now[name], atLeast(target));
  }
}
