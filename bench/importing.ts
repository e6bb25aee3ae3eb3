/** Measures the time and memory that the real command takes to import a million rows. */
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { chance } from '../src/demo/chance.ts';
import { range } from '../test/support/ticks.ts';
import { atMost, report, timeMs } from './measure.ts';
import { peakMb, userOf } from './processes.ts';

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

export async function importing(context) {
  const plain = await importMillion(context, COLUMNS, []);
  report('Import of a million rows, in seconds', 'half of them a change', plain.durationMs / 1000, atMost(60));
  report('Its peak memory, in MB', '', plain.peak, atMost(500));

  const names = COLUMNS.map((_, index) => `Field ${index}`);
  const mapping = COLUMNS.flatMap((column, index) => ['--map', `${column}=${names[index]}`]);
  const mapped = await importMillion(context, names, [...mapping, '--set', 'in_stock=true']);
  report(
    'The same with a mapping, against that time',
    'every field renamed',
    mapped.durationMs / plain.durationMs,
    atMost(1.5),
  );
}

async function importMillion(context, header, flags) {
  const user = userOf(context, await context.freshLedger());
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
