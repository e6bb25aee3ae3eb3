/** Says what an import did, or what it would do. */

import { sql } from 'drizzle-orm';
import type { Database } from '../../database/connect.ts';
import type { Archive } from '../../import/archive.ts';
import type { ImportTotals } from '../../import/store.ts';
import { clockTime, counted, decimal, money } from '../../model/format.ts';
import type { FeedKind } from '../../model/snapshot.ts';
import { uptimeCell } from '../../queries/clusters.ts';
import { select } from '../../queries/select.ts';
import { printTable } from './table.ts';
import { print, say } from './terminal.ts';

const MAX_WARNINGS = 10;

export function printImport(
  { rowCount, timesMs, remarks }: Archive<unknown>,
  { snapshots, repeats, changes, mergedRows, replaced, warnings, past }: ImportTotals,
  { source, dryRun }: { source: string; dryRun?: boolean },
): void {
  for (const remark of [...remarks, ...warnings.slice(0, MAX_WARNINGS)]) say(remark);
  if (warnings.length > MAX_WARNINGS)
    say(`The catalogue also lacks ${counted(warnings.length - MAX_WARNINGS, 'other GPU')}.`);
  if (mergedRows > 0) {
    say(
      `${counted(mergedRows, 'row')} ${mergedRows === 1 ? 'was' : 'were'} merged with another for the same offer and ` +
        'time, and the cheapest in stock was kept. If they are different offers, tell them apart with a cloud_id column.',
    );
  }

  const first = clockTime(new Date(timesMs[0] ?? 0), 'UTC');
  const last = clockTime(new Date(timesMs.at(-1) ?? 0), 'UTC');
  print(`Read ${counted(rowCount, 'row')}, from ${first} to ${last} (UTC).`);
  if (replaced > 0)
    print(`${dryRun ? 'Would delete' : 'Deleted'} the ${counted(replaced, 'snapshot')} that "${source}" held.`);
  if (past) {
    for (const sentence of past.sentences) print(sentence);
    if (snapshots === 0) print(`Nothing ${dryRun ? 'would be' : 'was'} added to "${source}".`);
    return;
  }
  const added = `${dryRun ? 'Would add' : 'Added'} ${counted(snapshots, 'snapshot')} with ${counted(changes, 'change')}`;
  if (snapshots === 0) print(`"${source}" already holds all of them, so nothing has changed.`);
  else print(`${added} to "${source}".${repeats > 0 ? ` It already held the other ${decimal(repeats, 0)}.` : ''}`);
}

/** Prints the figures of a source in which a mistake in its file would show. */
export async function printFigures(db: Database, kind: FeedKind, source: string): Promise<void> {
  print();
  await (kind === 'offers' ? printPriceRanges(db, source) : printUptimes(db, source));
}

async function printPriceRanges(db: Database, source: string): Promise<void> {
  type Range = { gpu: string; market: string; currency: string; lowest: number; median: number; highest: number };
  const ranges = await db.execute<Range>(sql`
    select gpu, market, currency, min(price_per_gpu_hour) as lowest,
      percentile_cont(0.5) within group (order by price_per_gpu_hour) as median, max(price_per_gpu_hour) as highest
    from gpuledger.offer_history
    where source = ${source} and price_per_gpu_hour is not null
    group by gpu, market, currency
    order by gpu, market, currency`);
  print(`Prices per GPU-hour that "${source}" would hold`, 'dim');
  printTable(ranges, [
    { header: 'GPU', cell: (row) => row.gpu },
    { header: 'MARKET', cell: (row) => row.market },
    { header: 'LOWEST', cell: (row) => money(row.lowest, row.currency), isNumber: true },
    { header: 'MEDIAN', cell: (row) => money(row.median, row.currency), isNumber: true },
    { header: 'HIGHEST', cell: (row) => money(row.highest, row.currency), isNumber: true },
  ]);
}

async function printUptimes(db: Database, source: string): Promise<void> {
  const allTime = { since: new Date(0), until: new Date(), sources: [source] };
  print(`Clusters that "${source}" would hold`, 'dim');
  printTable(await select(db, 'reliability', allTime, sql`order by uptime_ratio, name`), [
    { header: 'CLUSTER', cell: (row) => row.name },
    { header: 'REPLICAS', cell: (row) => decimal(row.replicas, 0), isNumber: true },
    { header: 'UPTIME', cell: uptimeCell, isNumber: true },
    { header: 'OUTAGES', cell: (row) => decimal(row.outages, 0), isNumber: true },
    { header: 'DOWN H', cell: (row) => decimal(row.down_hours, 1), isNumber: true },
    { header: 'UNKNOWN H', cell: (row) => decimal(row.unknown_hours, 1), isNumber: true },
  ]);
}
