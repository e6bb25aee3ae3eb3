/** Turns the counts of GPUs in use that each snapshot gives into the periods of src/schema/use.ts. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Use } from '../model/cluster.ts';
import { DAY_MS } from '../model/duration.ts';
import { openUse } from '../schema/use.ts';
import type { ReplicaSpan } from './stored.ts';
import { addCount, finalTotal, gpuSecondsOf, packMarks, type Total, unpackMarks } from './use-totals.ts';

/**
 * The longest period in which the counts may move. Longer ones would take less room and be quicker to add up, but each
 * poll would have more marks to read and to write again.
 */
const MAX_PERIOD_MS = 3 * DAY_MS;

interface Period {
  key: string;
  fromMs: number;
  toMs: number;
  allocated: Total | null;
  busy: Total | null;
}

/** The counts in `use` hold from the period's end. */
interface OpenPeriod extends Period {
  use: Use;
}

export async function loadUseHistory(db: Database, feedId: number): Promise<UseHistory> {
  // Drizzle's query builder would take longer to map these rows than Postgres takes to find them.
  const rows = await db.execute<typeof openUse.$inferSelect>(
    sql`
    select key::text, valid_from, valid_to, allocated_gpu_seconds, busy_gpu_seconds, allocated_marks, busy_marks,
      gpus_allocated, gpus_busy
    from ${openUse} where feed_id = ${feedId}`.inlineParams(),
  );
  const totalOf = (gpuSeconds: number | null, marks: Buffer | null) =>
    gpuSeconds === null ? null : { gpuSeconds, marks: unpackMarks(marks) };
  const open = rows.map((row) => ({
    key: row.key,
    fromMs: +row.valid_from,
    toMs: +row.valid_to,
    allocated: totalOf(row.allocated_gpu_seconds, row.allocated_marks),
    busy: totalOf(row.busy_gpu_seconds, row.busy_marks),
    use: { gpus_allocated: row.gpus_allocated, gpus_busy: row.gpus_busy },
  }));
  return new UseHistory(feedId, open);
}

export class UseHistory {
  readonly #feedId: number;
  readonly #open: Map<string, OpenPeriod>;
  readonly #changedKeys = new Set<string>();
  readonly #finished: Period[] = [];

  constructor(feedId: number, open: OpenPeriod[]) {
    this.#feedId = feedId;
    this.#open = new Map(open.map((period) => [period.key, period]));
  }

  /**
   * Call this once a snapshot has been applied to the replicas' spans. `seen` has the use of each replica that it listed,
   * and `spansBefore` the spans that were open before it, with the endings that it gave them.
   */
  apply(
    at: Date,
    seen: Map<string, Use>,
    spansBefore: ReplicaSpan[],
    openSpanOf: (key: string) => ReplicaSpan | undefined,
  ): void {
    for (const before of spansBefore) {
      const period = this.#open.get(before.key);
      if (!period || goesOn(before, openSpanOf(before.key))) continue;
      this.#end(period, +(before.valid_to ?? at));
    }
    for (const [key, use] of seen) this.#see(key, use, +at);
  }

  takeRows(): object {
    const keys = [...this.#changedKeys];
    this.#changedKeys.clear();
    const changed = keys.flatMap((key) => this.#open.get(key) ?? []);
    return {
      use_periods: this.#finished.splice(0).map(rowOf),
      open_use: changed.map((period) => ({ ...rowOf(period), feed_id: this.#feedId, ...period.use })),
      ended_use: keys.filter((key) => !this.#open.has(key)),
    };
  }

  #see(key: string, use: Use, atMs: number): void {
    const period = this.#open.get(key);
    if (period && isSameUse(period.use, use)) return;
    if (period && knowsTheSameCounts(period.use, use)) {
      this.#extend(period, atMs);
      period.use = use;
      this.#changedKeys.add(key);
      return;
    }
    if (period) this.#end(period, atMs);
    if (use.gpus_allocated === null && use.gpus_busy === null) return;
    this.#open.set(key, { ...steadyPeriod(key, use, atMs, atMs), use });
    this.#changedKeys.add(key);
  }

  #end(period: OpenPeriod, endMs: number): void {
    this.#extend(period, endMs);
    this.#finish(period);
    this.#open.delete(period.key);
    this.#changedKeys.add(period.key);
  }

  /** Adds the time for which the latest counts have held. */
  #extend(period: OpenPeriod, toMs: number): void {
    const { key, use } = period;
    if (toMs - period.fromMs > MAX_PERIOD_MS) this.#finish(period);
    if (toMs - period.fromMs > MAX_PERIOD_MS) {
      // Counts that did not move need no marks, so one row takes them for any length of time.
      this.#finished.push(steadyPeriod(key, use, period.fromMs, toMs));
      Object.assign(period, steadyPeriod(key, use, toMs, toMs));
      return;
    }
    if (period.allocated) addCount(period.allocated, use.gpus_allocated ?? 0, period.toMs, toMs);
    if (period.busy) addCount(period.busy, use.gpus_busy ?? 0, period.toMs, toMs);
    period.toMs = toMs;
  }

  /** Sets aside what has been added up, and begins an empty period at its end. */
  #finish(period: OpenPeriod): void {
    const { key, fromMs, toMs, use } = period;
    if (fromMs === toMs) return;
    const allocated = period.allocated && finalTotal(period.allocated, fromMs, toMs);
    const busy = period.busy && finalTotal(period.busy, fromMs, toMs);
    this.#finished.push({ key, fromMs, toMs, allocated, busy });
    Object.assign(period, steadyPeriod(key, use, toMs, toMs));
  }
}

const COST_COLUMNS = ['state', 'gpu_count', 'price_per_hour', 'currency'] as const;

/** A period ends wherever the cost of a GPU-second may change, so that no such edge falls inside one of its hours. */
function goesOn(before: ReplicaSpan, after: ReplicaSpan | undefined): boolean {
  if (!after || after === before) return after === before;
  const isUnbroken = Number(before.valid_to) === +after.valid_from;
  return isUnbroken && COST_COLUMNS.every((column) => before[column] === after[column]);
}

const isSameUse = (a: Use, b: Use): boolean => a.gpus_allocated === b.gpus_allocated && a.gpus_busy === b.gpus_busy;

const knowsTheSameCounts = (a: Use, b: Use): boolean =>
  (a.gpus_allocated === null) === (b.gpus_allocated === null) && (a.gpus_busy === null) === (b.gpus_busy === null);

function steadyPeriod(key: string, use: Use, fromMs: number, toMs: number): Period {
  const totalOf = (count: number | null) =>
    count === null ? null : { gpuSeconds: gpuSecondsOf(count, fromMs, toMs), marks: [] };
  return { key, fromMs, toMs, allocated: totalOf(use.gpus_allocated), busy: totalOf(use.gpus_busy) };
}

const rowOf = ({ key, fromMs, toMs, allocated, busy }: Period) => ({
  key,
  valid_from: new Date(fromMs),
  valid_to: new Date(toMs),
  allocated_gpu_seconds: allocated?.gpuSeconds,
  busy_gpu_seconds: busy?.gpuSeconds,
  allocated_marks: allocated && packMarks(allocated.marks),
  busy_marks: busy && packMarks(busy.marks),
});
