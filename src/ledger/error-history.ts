/** A GPU shows the code of its last error for a long time. This file makes one event of each code, when it first shows. */
import { and, eq, getTableColumns, isNull } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { GpuError, Verdict } from '../model/cluster.ts';
import { groupBy } from '../model/groups.ts';
import { replicas } from '../schema/clusters.ts';
import { gpuErrorEvents } from '../schema/gpu-errors.ts';
import type { FeedRow } from './history.ts';
import type { SnapshotTime } from './spans.ts';

type ErrorEvent = typeof gpuErrorEvents.$inferSelect;

export async function loadErrorHistory(db: Database, feed: FeedRow): Promise<ErrorHistory> {
  const stillShown = await db
    .select(getTableColumns(gpuErrorEvents))
    .from(gpuErrorEvents)
    .innerJoin(replicas, eq(replicas.key, gpuErrorEvents.key))
    .where(and(eq(replicas.feed_id, feed.id), isNull(gpuErrorEvents.cleared_at)));
  return new ErrorHistory(stillShown, feed.past_of !== null);
}

const isSame = (a: GpuError, b: GpuError) => a.gpu_id === b.gpu_id && a.code === b.code;

/** One replica in one snapshot. */
interface Sighting {
  at: Date;
  verdict: Verdict;
  /** The snapshot before this one did not list the replica. */
  isNew: boolean;
}

export class ErrorHistory {
  /** The events whose code was still shown at the last snapshot, by their replica's key. */
  readonly #shown: Map<string, ErrorEvent[]>;
  readonly #isPast: boolean;
  readonly #unsaved = new Set<ErrorEvent>();
  #isFirstSnapshot = false;

  constructor(stillShown: ErrorEvent[], isPast: boolean) {
    this.#shown = groupBy(stillShown, ({ key }) => key);
    this.#isPast = isPast;
  }

  /** A feed that comes back from retirement begins anew. */
  advance({ knownUntil, retiredAt }: SnapshotTime): void {
    this.#isFirstSnapshot = knownUntil === null || retiredAt !== null;
  }

  apply(key: string, errors: GpuError[], { at, verdict, isNew }: Sighting): void {
    const shown: ErrorEvent[] = [];
    for (const event of this.#shown.get(key) ?? []) {
      // A GPU of a broken replica may be out of sight, and come back with the code that it had.
      const mayBeHidden = verdict !== 'up' && !errors.some(({ gpu_id }) => gpu_id === event.gpu_id);
      if (mayBeHidden || errors.some((error) => isSame(error, event))) {
        shown.push(event);
      } else {
        event.cleared_at = at;
        this.#unsaved.add(event);
      }
    }

    const is_from_past = this.#isPast || this.#isFirstSnapshot;
    for (const error of errors) {
      if (shown.some((event) => isSame(error, event))) continue;
      const event = { ...error, key, seen_at: at, is_age_known: !isNew, is_from_past, cleared_at: null };
      shown.push(event);
      this.#unsaved.add(event);
    }
    this.#shown.set(key, shown);
  }

  takeRows(): object {
    const rows = { gpu_error_events: [...this.#unsaved] };
    this.#unsaved.clear();
    return rows;
  }
}
