import { and, eq, gt, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Gauges } from '../model/cluster.ts';
import { MINUTE_MS } from '../model/duration.ts';
import { type diskSamples, replicaGauges, replicas } from '../schema/clusters.ts';
import { feeds } from '../schema/feeds.ts';

const DISK_SAMPLE_SPACING_MS = 15 * MINUTE_MS;

export async function loadGaugeHistory(db: Database, feedId: number): Promise<GaugeHistory> {
  // An older sample holds up no new one. Leaving those out saves reading the replicas that are long gone.
  const recently = sql`(select last_snapshot_at from ${feeds} where id = ${feedId}) - ${`${DISK_SAMPLE_SPACING_MS} milliseconds`}::interval`;
  const rows = await db
    .select({ key: replicaGauges.key, sampledAt: replicaGauges.disk_sampled_at })
    .from(replicaGauges)
    .innerJoin(replicas, eq(replicas.key, replicaGauges.key))
    .where(and(eq(replicas.feed_id, feedId), gt(replicaGauges.disk_sampled_at, recently)));
  return new GaugeHistory(new Map(rows.map(({ key, sampledAt }) => [key, sampledAt])));
}

/** Keeps the latest gauges of each replica, and samples its disk use into history. */
export class GaugeHistory {
  readonly #sampledAt: Map<string, Date | null>;
  readonly #latest = new Map<string, typeof replicaGauges.$inferInsert>();
  readonly #samples: (typeof diskSamples.$inferInsert)[] = [];

  constructor(sampledAt: Map<string, Date | null>) {
    this.#sampledAt = sampledAt;
  }

  apply(key: string, gauges: Gauges, at: Date): void {
    const { disk_used_bytes, disk_total_bytes } = gauges;
    const last = this.#sampledAt.get(key);
    if (disk_used_bytes !== null && (!last || +at - +last >= DISK_SAMPLE_SPACING_MS)) {
      this.#samples.push({ key, time: at, used_bytes: disk_used_bytes, total_bytes: disk_total_bytes });
      this.#sampledAt.set(key, at);
    }
    this.#latest.set(key, { key, ...gauges, disk_sampled_at: this.#sampledAt.get(key) });
  }

  takeRows(): object {
    const rows = { replica_gauges: [...this.#latest.values()], disk_samples: this.#samples.splice(0) };
    this.#latest.clear();
    return rows;
  }
}
