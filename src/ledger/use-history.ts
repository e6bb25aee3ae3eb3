/** Turns the counts of GPUs in use that each snapshot gives into the periods of src/schema/use.ts. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Use } from '../model/cluster.ts';
import { DAY_MS, HOUR_MS } from '../model/duration.ts';
import { merged } from '../model/values.ts';
import { type Ceiling, openUse } from '../schema/use.ts';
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
  ceilings: Ceiling[];
  /** Where the period ended when it was last saved or begun. It has no new marks until a full hour after that. */
  savedToMs: number;
}

export async function loadUseHistory(db: Database, feedId: number): Promise<UseHistory> {
  // Drizzle's query builder would take longer to map these rows than Postgres takes to find them.
  const rows = await db.execute<typeof openUse.$inferSelect>(
    sql`
    select key::text, valid_from, valid_to, allocated_gpu_seconds, busy_gpu_seconds, allocated_marks, busy_marks,
      gpus_allocated, gpus_busy, ceilings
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
    ceilings: row.ceilings,
    savedToMs: +row.valid_to,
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
      const after = period && openSpanOf(before.key);
      if (!period || after === before) continue;
      // A period ends wherever the cost of a GPU-second may change, so that no such edge falls inside one of its hours.
      if (!after || !isUnbroken(before, after)) this.#end(period, +(before.valid_to ?? at));
      else if (!hasSamePrice(before, after)) this.#split(period, +at);
    }
    for (const [key, use] of seen) this.#see(key, use, +at);
  }

  takeRows(): object {
    const keys = [...this.#changedKeys];
    this.#changedKeys.clear();
    const changed = keys.flatMap((key) => this.#open.get(key) ?? []);
    return {
      use_periods: this.#finished.splice(0).map((period) => rowOf(period, true)),
      open_use: changed.map((period) => this.#takeOpenRow(period)),
      ended_use: keys.filter((key) => !this.#open.has(key)),
    };
  }

  /** The marks are most of a row. `save_use` keeps those that it has if a row of the same period comes without them. */
  #takeOpenRow(period: OpenPeriod): object {
    const hasNewMarks = Math.floor(period.toMs / HOUR_MS) > Math.floor(period.savedToMs / HOUR_MS);
    period.savedToMs = period.toMs;
    return merged(rowOf(period, hasNewMarks), { feed_id: this.#feedId, ceilings: period.ceilings, ...period.use });
  }

  #see(key: string, use: Use, atMs: number): void {
    const period = this.#open.get(key);
    const used = use.gpus_busy ?? use.gpus_allocated;
    if (used === null) {
      if (period) this.#end(period, atMs);
      return;
    }
    if (period && isSameUse(period.use, use)) return;
    this.#changedKeys.add(key);

    const isSameMeasure = period && knowsAlike(period.use, use, 'gpus_busy');
    const ceilings = withCeiling(isSameMeasure ? period.ceilings : [], Math.ceil(used), atMs);
    if (isSameMeasure && knowsAlike(period.use, use, 'gpus_allocated')) {
      this.#extend(period, atMs);
      period.use = use;
      period.ceilings = ceilings;
      return;
    }
    if (period) this.#split(period, atMs);
    this.#open.set(key, { ...steadyPeriod(key, use, atMs, atMs), use, ceilings, savedToMs: atMs });
  }

  #split(period: OpenPeriod, atMs: number): void {
    this.#extend(period, atMs);
    this.#finish(period);
    this.#changedKeys.add(period.key);
  }

  #end(period: OpenPeriod, endMs: number): void {
    this.#split(period, endMs);
    this.#open.delete(period.key);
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

const isUnbroken = (before: ReplicaSpan, after: ReplicaSpan): boolean =>
  Number(before.valid_to) === +after.valid_from && before.state === after.state && before.gpu_count === after.gpu_count;

const hasSamePrice = (a: ReplicaSpan, b: ReplicaSpan): boolean =>
  a.price_per_hour === b.price_per_hour && a.currency === b.currency;

const isSameUse = (a: Use, b: Use): boolean => a.gpus_allocated === b.gpus_allocated && a.gpus_busy === b.gpus_busy;

const knowsAlike = (a: Use, b: Use, count: keyof Use): boolean => (a[count] === null) === (b[count] === null);

/** A count lifts every ceiling that is not above it, and one that is below them all begins a new one. */
function withCeiling(ceilings: Ceiling[], used: number, atMs: number): Ceiling[] {
  const higher = ceilings.filter(([gpus]) => gpus > used);
  const sinceMs = ceilings[higher.length]?.[1] ?? atMs;
  return [...higher, [used, sinceMs]];
}

function steadyPeriod(key: string, use: Use, fromMs: number, toMs: number): Period {
  const totalOf = (count: number | null) =>
    count === null ? null : { gpuSeconds: gpuSecondsOf(count, fromMs, toMs), marks: [] };
  return { key, fromMs, toMs, allocated: totalOf(use.gpus_allocated), busy: totalOf(use.gpus_busy) };
}

const rowOf = ({ key, fromMs, toMs, allocated, busy }: Period, withMarks: boolean) => ({
  key,
  valid_from: new Date(fromMs),
  valid_to: new Date(toMs),
  allocated_gpu_seconds: allocated?.gpuSeconds,
  busy_gpu_seconds: busy?.gpuSeconds,
  allocated_marks: withMarks && allocated ? packMarks(allocated.marks) : undefined,
  busy_marks: withMarks && busy ? packMarks(busy.marks) : undefined,
});
