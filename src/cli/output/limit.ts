import { say } from './terminal.ts';

/** Keeps the first rows, or with `fromEnd` the last, and says so. The rows stay a query's result, which knows its columns. */
export function limitRows(rows: unknown[], limit: number | undefined, fromEnd = false): void {
  if (!limit || rows.length <= limit) return;
  say(`These are the ${fromEnd ? 'latest' : 'first'} ${limit} of ${rows.length}.`);
  rows.splice(fromEnd ? 0 : limit, rows.length - limit);
}
