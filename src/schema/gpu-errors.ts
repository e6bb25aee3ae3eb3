import { sql } from 'drizzle-orm';
import { boolean, index, integer, primaryKey, text } from 'drizzle-orm/pg-core';
import { replicas } from './clusters.ts';
import { digestKey, privateSchema, time } from './columns.ts';

/** Each time that a replica's GPU began to show an error's code. */
export const gpuErrorEvents = privateSchema.table(
  'gpu_error_events',
  {
    key: digestKey()
      .notNull()
      .references(() => replicas.key),
    seen_at: time().notNull(),
    gpu_id: text().notNull(),
    code: integer().notNull(),
    gpu_index: integer(),
    /** This is false if the replica already showed the code when it was first listed. */
    is_age_known: boolean().notNull(),
    /** This is true unless the error was found by a poll that came after the feed's first. */
    is_from_past: boolean().notNull(),
    /** The GPU no longer showed the code at this time. That is no recovery, and only lets the same code count again. */
    cleared_at: time(),
  },
  (event) => [
    primaryKey({ columns: [event.key, event.seen_at, event.gpu_id, event.code] }),
    index('gpu_error_events_by_time').on(event.seen_at),
    index('gpu_error_events_still_shown').on(event.key).where(sql`cleared_at is null`),
  ],
);
