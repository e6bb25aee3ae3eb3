import { UnmappedError } from '../../mapping/poll.ts';
import { counted, money } from '../../model/format.ts';
import type { Rate } from '../../model/rate.ts';
import { feedName, type Rejection } from '../../model/snapshot.ts';
import { type DryRun, type OfferRow, type ReplicaRow, rowsOf } from '../../polling/dry-run.ts';
import { RejectionsError } from '../../polling/read.ts';
import { type Format, renderData } from '../../questions/formats.ts';
import { settingsAdvice } from './mapping-guess.ts';
import { printTable } from './table.ts';
import { print, say } from './terminal.ts';

type FeedRun = DryRun & { source: string; feed: string };

const MAX_REJECTIONS = 10;
const MAX_ITEM_LENGTH = 1000;

export function printDryRuns(runs: FeedRun[], format: Format): void {
  const rows = runs.flatMap((run) =>
    rowsOf(run).map((row) => ({
      source: run.source,
      feed: run.feed,
      ...row,
      ...(run.credit && { data_credit: run.credit }),
    })),
  );
  // Offers, replicas and rates have different columns, and one CSV holds them all.
  const columns = [...new Set(rows.flatMap(Object.keys))];
  if (format === 'table') runs.forEach(printFeed);
  else process.stdout.write(renderData(rows, format, columns));

  for (const run of runs) {
    const { source, feed, rejected, warnings, error } = run;
    const summary = `${counted(rowsOf(run).length, 'row')}, and ${rejected.length} rejected.`;
    const shown = (error instanceof RejectionsError ? error.rejected : rejected).slice(0, MAX_REJECTIONS);
    const reasons = shown.map(describeRejection);
    for (const line of [error ? `The poll failed. ${error.message}` : summary, ...reasons, ...warnings]) {
      say(`${feedName({ source, feed })}: ${line}`);
    }
    if (error instanceof UnmappedError) for (const line of settingsAdvice(source, error)) say(line);
  }
  say('This was a dry run, so nothing was stored.');
}

function describeRejection({ reason, expression, item }: Rejection): string {
  const lines = [reason];
  if (expression !== undefined) lines.push(`  expression: ${expression}`);
  if (item !== undefined) {
    const json = JSON.stringify(item);
    lines.push(`  item: ${json.length > MAX_ITEM_LENGTH ? `${json.slice(0, MAX_ITEM_LENGTH)}…` : json}`);
  }
  return lines.join('\n');
}

function printFeed(run: FeedRun): void {
  const { source, feed, offers, replicas, rates } = run;
  if (rowsOf(run).length === 0) return;
  print(feedName({ source, feed }), 'dim');
  if (offers.length > 0) printOffers(offers);
  if (replicas.length > 0) printReplicas(replicas);
  if (rates.length > 0) printRates(rates);
  if (run.credit) print(run.credit, 'dim');
  print();
}

function printOffers(rows: OfferRow[]): void {
  const price = (value: number | null, { currency }: OfferRow) => money(value, currency ?? '?');
  printTable(rows, [
    { header: 'GPU', cell: (row) => row.gpu },
    { header: 'GPUS', cell: (row) => String(row.gpu_count), isNumber: true },
    { header: 'MARKET', cell: (row) => row.market },
    { header: 'PER GPU-H', cell: (row) => price(row.price_per_gpu_hour, row), isNumber: true },
    { header: 'PER HOUR', cell: (row) => price(row.price_per_hour, row), isNumber: true },
    { header: 'EXTRAS', cell: (row) => price(row.extras_per_hour || null, row), isNumber: true, spare: 1 },
    { header: 'STOCK', cell: (row) => row.stock },
    { header: 'PROVIDER', cell: (row) => row.provider, spare: 3 },
    { header: 'WHERE', cell: (row) => row.data_center ?? row.region ?? row.country, spare: 2 },
    { header: 'CLOUD ID', cell: (row) => row.cloud_id, spare: 4 },
  ]);
}

function printReplicas(rows: ReplicaRow[]): void {
  const price = {
    header: 'PER HOUR',
    cell: (row: ReplicaRow) => money(row.price_per_hour, row.currency ?? '?'),
    isNumber: true,
  };
  printTable(rows, [
    { header: 'CLUSTER', cell: (row) => `${row.cluster} (${row.cluster_state})` },
    { header: 'REPLICA', cell: (row) => row.replica_id },
    { header: 'STATE', cell: (row) => row.state },
    { header: 'GPU', cell: (row) => row.gpu, spare: 2 },
    { header: 'GPUS', cell: (row) => row.gpu_count?.toString() ?? null, isNumber: true, spare: 3 },
    ...(rows.some((row) => row.price_per_hour) ? [price] : []),
    { header: 'NODE', cell: (row) => row.node_hostname ?? row.node_id, spare: 1 },
    { header: 'STATUS', cell: (row) => row.status_reason ?? row.status },
  ]);
}

function printRates(rows: Rate[]): void {
  printTable(rows, [
    { header: 'DATE', cell: (row) => row.date },
    { header: 'CURRENCY', cell: (row) => row.currency },
    { header: 'PER EURO', cell: (row) => String(row.per_euro), isNumber: true },
  ]);
}
