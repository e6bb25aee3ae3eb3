/** Measures the real command as it imports a million rows, and logs of changes. */
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { chance } from '../src/demo/chance.ts';
import { range } from '../test/support/ticks.ts';
import { atLeast, atMost, report, round, timeMs } from './measure.ts';
import { peakMb, userOf } from './processes.ts';
import { releasedUser } from './release.ts';

const COLUMNS = [
  'time',
  'provider',
  'gpu_model',
  'gpu_memory_gb',
  'gpu_count',
  'market',
  'data_center',
  'price_per_hour',
];

const seconds = (durationMs) => `${round(durationMs / 1000)} s`;

const currentUser = async (context) => userOf(context, await context.freshLedger());

async function migratedRelease(context) {
  const user = await releasedUser(context);
  await user.succeed('migrate');
  return user;
}

export async function importing(context) {
  const plain = await importMillion(await currentUser(context), COLUMNS, []);
  report('Import of a million rows, in seconds', 'half of them a change', plain.durationMs / 1000, atMost(60));
  report('Its peak memory, in MB', '', plain.peak, atMost(500));
  const released = await importMillion(await migratedRelease(context), COLUMNS, []);
  const detail = `${seconds(plain.durationMs)} against ${seconds(released.durationMs)}`;
  report('The same, times faster than 0.2.0', detail, released.durationMs / plain.durationMs, atLeast(2));

  const names = COLUMNS.map((_, index) => `Field ${index}`);
  const mapping = COLUMNS.flatMap((column, index) => ['--map', `${column}=${names[index]}`]);
  const mapped = await importMillion(await currentUser(context), names, [...mapping, '--set', 'in_stock=true']);
  report(
    'The same with a mapping, against that time',
    'every field renamed',
    mapped.durationMs / plain.durationMs,
    atMost(1.5),
  );
}

async function importMillion(user, header, flags) {
  // Half of all rows are a change, as in a real recording that was polled every 88 minutes.
  function* rows() {
    yield `${header.join(',')}\n`;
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
  const durationMs = await timeMs(async () => {
    const importer = user.start('import', 'offers', 'offers.csv', '--source', 'archive', ...flags);
    importer.child.stdout.once('data', () => clearInterval(watch));
    const watch = setInterval(() => {
      peak = peakMb(importer);
    }, 100);
    const { code, stderr } = await importer.exited;
    if (code !== 0) throw new Error(stderr);
  });
  return { durationMs, peak };
}

const oneOf = (values, ...seeds) => values[Math.floor(values.length * chance(...seeds))];

/** Each says what one row has after its time. 0.2.0 read only the first kind. */
const LOGS = [
  {
    name: 'states',
    kind: 'replicas',
    header: 'cluster,replica_id,state',
    cells: (id, step) => `fleet,node-${id},${step > 0 ? oneOf(['up', 'down'], step) : 'up'}`,
  },
  {
    name: 'states, use and prices',
    kind: 'replicas',
    header: 'cluster,replica_id,replicas_wanted,state,gpu,gpu_count,price_per_hour,gpus_busy',
    cells(id, step, size) {
      const state = step > 0 ? oneOf(['up', 'up', 'up', 'down', 'starting', 'stopped'], step) : 'up';
      return `fleet,node-${id},${size},${state},H100 SXM,8,${oneOf([20, 24], step, 1)},${oneOf([0, 4, 8], step, 2)}`;
    },
  },
  {
    name: 'a scale-up',
    kind: 'replicas',
    header: 'cluster,replica_id,replicas_wanted,state',
    cells(id, step, size) {
      if (step === 0) return `fleet,node-${id},${size},up`;
      return `fleet,new-${id},${3 * size},${oneOf(['starting', 'starting', 'starting', 'up', 'stopped'], step)}`;
    },
  },
  {
    name: 'offers',
    kind: 'offers',
    header: 'provider,gpu,data_center,price_per_hour',
    cells: (id, step) => `provider-${id % 10},H100 SXM,site-${id},${(2 + chance(id, step)).toFixed(2)}`,
  },
];

/** The log begins with a row for each node or offer. Each later row has a time of its own. */
function importLogMs(user, { kind, header, cells }, size, rowCount) {
  const line = (id, step) => `${new Date(Date.parse('2026-01-01Z') + step * 60_000).toJSON()},${cells(id, step, size)}`;
  const first = range(0, size).map((id) => line(id, 0));
  const later = range(1, rowCount - size + 1).map((step) => line(Math.floor(size * chance(step, size)), step));
  const file = user.write('log.csv', [`time,${header}`, ...first, ...later].join('\n'));
  return timeMs(() => user.succeed('import', kind, file, '--source', 'log', '--changes'));
}

export async function importingLogs(context) {
  const nowMs = await importLogMs(await currentUser(context), LOGS[0], 1000, 6000);
  const beforeMs = await importLogMs(await migratedRelease(context), LOGS[0], 1000, 6000);
  const detail = `${seconds(nowMs)} against ${seconds(beforeMs)}`;
  report('A log of 6,000 rows of 1,000 nodes, times faster than 0.2.0', detail, beforeMs / nowMs, atLeast(10));

  for (const log of LOGS) {
    const smallMs = await importLogMs(await currentUser(context), log, 500, 5000);
    const largeMs = await importLogMs(await currentUser(context), log, 5000, 50_000);
    const times = `${seconds(largeMs)} against ${seconds(smallMs)}`;
    report(`A log of ${log.name}, ten times as wide and as long: times as long`, times, largeMs / smallMs, atMost(12));
  }
}
