/** How many of a replica's GPUs were in use. The counts move all the time, so they are added up by the hour. */
import { sql } from 'drizzle-orm';
import { check, customType, doublePrecision, jsonb, primaryKey } from 'drizzle-orm/pg-core';
import { replicas } from './clusters.ts';
import { digestKey, privateSchema, time } from './columns.ts';
import { feedId } from './feeds.ts';

const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

/**
 * A period of use says how many GPU-seconds were allocated, and how many were busy, during `[valid_from, valid_to)`.
 * Each count was known for all of that time, or else its total is NULL. The replica's state, size and price did not change.
 *
 * The marks say how a total was spread. src/ledger/use-totals.ts describes them. They are NULL if it was spread evenly.
 */
const periodColumns = () => ({
  key: digestKey()
    .notNull()
    .references(() => replicas.key),
  valid_from: time().notNull(),
  valid_to: time().notNull(),
  allocated_gpu_seconds: doublePrecision(),
  busy_gpu_seconds: doublePrecision(),
  allocated_marks: bytes(),
  busy_marks: bytes(),
});

/** These rows are never updated by a poll, so they leave no dead rows behind. */
export const usePeriods = privateSchema.table('use_periods', periodColumns(), (period) => [
  primaryKey({ name: 'use_periods_pkey', columns: [period.key, period.valid_from] }),
  check('use_periods_runs_forward', sql`valid_from < valid_to`),
]);

/** Says that no more than so many GPUs have been used at once since a time, which is in milliseconds since 1970. */
export type Ceiling = [gpus: number, sinceMs: number];

/**
 * The period that is still being added up, for each replica whose use is known. It reaches up to the last change of a
 * count, and may be empty. The two counts hold from `valid_to` for as long as the replica's open span does. So a poll
 * that finds the same counts writes nothing.
 */
export const openUse = privateSchema.table(
  'open_use',
  {
    ...periodColumns(),
    feed_id: feedId(),
    gpus_allocated: doublePrecision(),
    gpus_busy: doublePrecision(),
    /**
     * These tell exactly how long each GPU has been unused, which means by the hour cannot. The first is from when use came
     * to be known in the present state. Each that follows is lower and later, down to the present count.
     */
    ceilings: jsonb().$type<Ceiling[]>().notNull().default([]),
  },
  (period) => [primaryKey({ name: 'open_use_pkey', columns: [period.key] })],
);
