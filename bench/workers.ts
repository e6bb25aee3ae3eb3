/** Real processes against simulated providers. Memory is read from /proc, so these need Linux. */
import { createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer } from '../src/demo/apis.ts';
import { chance } from '../src/demo/chance.ts';
import { shell } from '../test/support/cli.ts';
import { openrelayCluster, openrelayReplica } from '../test/support/items.ts';
import { KEYS, serveHttp } from '../test/support/provider.ts';
import { range } from '../test/support/ticks.ts';
import { itemOf } from './market.ts';
import { atLeast, atMost, median, report, round, timeMs } from './measure.ts';

const memoryMb = ({ child }, field) =>
  Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) / 1000;
const [peakMb, currentMb] = ['VmHWM', 'VmRSS'].map((field) => (process) => memoryMb(process, field));

async function setUp({ freshLedger, cleanUp }, world, latencyMs, sourceCount, settings) {
  const base_url = await serveHttp(async (request) => {
    await sleep(latencyMs);
    return answer(world, request);
  }, cleanUp);
  const ledger = await freshLedger();
  const sources = Object.fromEntries(range(0, sourceCount).map((index) => [`s${index}`, { base_url, ...settings }]));
  const user = shell({ DATABASE_URL: ledger.url, ...KEYS }, { sources }, cleanUp);
  async function untilPolls(count, meanwhile = () => {}) {
    while ((await ledger.count('polls')) < count) await sleep(1000).then(meanwhile);
    if ((await ledger.count("polls where outcome <> 'ok'")) > 0)
      throw new Error(`a poll failed: ${await ledger.column('select last_error from feed_status')}`);
  }
  return { ledger, user, untilPolls };
}

export async function fleet(context) {
  const results = [];
  for (const count of [100, 1000]) {
    const openrelay = range(0, count).map((id) =>
      openrelayCluster(
        `c${id}`,
        range(0, 10).map((index) => openrelayReplica(`r${id}-${index}`)),
      ),
    );
    const { ledger, user, untilPolls } = await setUp(context, { openrelay }, 100, 1, {
      type: 'openrelay',
      interval: '30s',
    });
    const worker = user.start('run');
    await untilPolls(4);
    const seconds = median(await ledger.column("select date_part('epoch', finished_at - started_at) from polls"));
    results.push({ seconds, megabytes: peakMb(worker), gaps: await ledger.count('feed_gaps') });
    await worker.stop();
  }
  const [small, large] = results;
  report(
    '1,000 clusters of 10 replicas: gaps',
    'polled every 30 s, the API answering in 100 ms',
    large.gaps,
    atMost(0),
  );
  report(
    'Their poll, against 100 clusters',
    `${round(large.seconds)} s against ${round(small.seconds)} s`,
    large.seconds / small.seconds,
    atMost(12),
  );
  report(
    'Their peak memory, against 100 clusters',
    `${round(large.megabytes)} MB against ${round(small.megabytes)} MB`,
    large.megabytes / small.megabytes,
    atMost(12),
  );
}

async function watchMemory(context, offerCount, sourceCount, polls, interval) {
  const world = { singleNode: range(0, offerCount).map((id) => itemOf(id)) };
  const { user, untilPolls } = await setUp(context, world, 0, sourceCount, {
    type: 'prime',
    feeds: ['gpus'],
    interval,
    requests_per_second: 1000,
  });
  const [worker, samples] = [user.start('run'), []];
  await untilPolls(polls, () => {
    // Each second one offer gives way to a new one, so that polls must confirm absences too.
    world.singleNode[Math.floor(offerCount * chance(samples.length))] = itemOf(offerCount + samples.length);
    samples.push(currentMb(worker));
  });
  const peak = peakMb(worker);
  await worker.stop();
  return { peak, samples };
}

export async function memory(context) {
  const { peak, samples } = await watchMemory(context, 600, 8, 5000, '1s');
  const fifth = (index) => median(samples.slice((index * samples.length) / 5, ((index + 1) * samples.length) / 5));
  report('Peak memory at 600 offers, in MB', 'over 5,000 polls, by 8 such feeds at once', peak, atMost(200));
  report(
    'Memory in the last fifth of them, against the second',
    `${round(fifth(4))} MB against ${round(fifth(1))} MB`,
    fifth(4) / fifth(1),
    atMost(1.1),
  );
  report(
    'Peak memory at 60,000 offers, in MB',
    'over 6 polls',
    (await watchMemory(context, 60_000, 1, 6, '15s')).peak,
    atMost(1000),
  );
}

export async function scaling(context) {
  const results = [];
  for (const count of [1, 3]) {
    const world = { singleNode: range(0, 20).map((id) => itemOf(id)) };
    const { ledger, user } = await setUp(context, world, 5000, 300, { type: 'prime', feeds: ['gpus'], interval: '5s' });
    const workers = range(0, count).map(() => user.start('run'));
    await sleep(20_000);
    const before = await ledger.count("polls where outcome = 'ok'");
    await sleep(40_000);
    const polls = (await ledger.count("polls where outcome = 'ok'")) - before;
    await Promise.all(workers.map((worker) => worker.stop()));
    const overlapping =
      '(select started_at < lag(finished_at) over (partition by source order by started_at) as is_twice from polls) poll where is_twice';
    results.push({ polls, twice: await ledger.count(overlapping) });
  }
  const [one, three] = results;
  report(
    'Three workers against one, on 300 slow feeds',
    `${round(three.polls)} polls in 40 s against ${round(one.polls)}`,
    three.polls / one.polls,
    atLeast(2.5),
  );
  report('Polls of one feed that overlapped', 'with three workers', three.twice, atMost(0));
}

export async function importing({ freshLedger, cleanUp }) {
  const user = shell({ DATABASE_URL: (await freshLedger()).url }, undefined, cleanUp);
  // Half of all rows are a change, as in a real recording that was polled every 88 minutes.
  function* rows() {
    yield 'time,provider,gpu_model,gpu_memory_gb,gpu_count,market,data_center,price_per_hour\n';
    for (const poll of range(0, 2000)) {
      const time = new Date(Date.parse('2026-01-01Z') + poll * 3_600_000).toJSON();
      yield range(0, 500)
        .map(
          (id) =>
            `${time},provider-${id % 10},X${id % 40},80,8,on_demand,site-${id},${(10 + 20 * chance(id, (poll + id) >> 1)).toFixed(4)}\n`,
        )
        .join('');
    }
  }
  await pipeline(Readable.from(rows()), createWriteStream(join(user.cwd, 'offers.csv')));
  let peak = 0;
  const seconds = await timeMs(async () => {
    const importer = user.start('import', 'offers', 'offers.csv', '--source', 'archive');
    importer.child.stdout.once('data', () => clearInterval(watch));
    const watch = setInterval(() => {
      peak = peakMb(importer);
    }, 100);
    const { code, stderr } = await importer.exited;
    if (code !== 0) throw new Error(stderr);
  });
  report('Import of a million rows, in seconds', 'half of them a change', seconds / 1000, atMost(60));
  report('Its peak memory, in MB', '', peak, atMost(500));
}
