import { sql } from 'drizzle-orm';
import {
  type AnyPgColumn,
  check,
  customType,
  type ExtraConfigColumn,
  index,
  jsonb,
  numeric,
  pgSchema,
  primaryKey,
  timestamp,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import type { StatedGpu } from '../model/gpu.ts';

export const privateSchema = pgSchema('gpuledger_private');

export const time = () => timestamp({ withTimezone: true });
export const decimal = () => numeric({ mode: 'number' });
export const statedGpu = () => jsonb().$type<StatedGpu>();

/** A key made from the row's content, by `digest`. It is too large for a JavaScript number, so it travels as text. */
export const digestKey = customType<{ data: string; driverData: string | number }>({
  dataType: () => 'bigint',
  fromDriver: String,
});

/**
 * A tiny index for a table that grows in the order of time. Every query reads the pages that it does not cover yet,
 * and without `autosummarize` those wait for a vacuum, which comes only when the table has grown by a fifth.
 */
export const timeIndex = (name: string, column: ExtraConfigColumn) =>
  index(name).using('brin', column).with({ autosummarize: 'on' });

export const closing = privateSchema.enum('closing', ['changed', 'gone', 'unknown']);

/**
 * A span says that one thing was in one state during `[valid_from, valid_to)`.
 *
 * - While `valid_to` is NULL, the span lasts as long as its feed is fresh. It is set early for a thing that could
 *   not be read, so that this thing alone goes stale.
 * - While `closed_as` is NULL, the span is the thing's last known state, fresh or not.
 * - From `valid_to` to `closed_at`, nothing was known.
 * - `missing_since` is the first of an unbroken run of polls that lacked the thing, while it is not yet taken for gone.
 */
export const spanColumns = () => ({
  valid_from: time().notNull(),
  valid_to: time(),
  closed_at: time(),
  closed_as: closing(),
  missing_since: time(),
});

type SpanTable = Record<'key' | keyof ReturnType<typeof spanColumns>, AnyPgColumn>;

export const spanRules = (name: string, span: SpanTable) => [
  primaryKey({ name: `${name}_pkey`, columns: [span.key, span.valid_from] }),
  uniqueIndex(`${name}_one_open`).on(span.key).where(sql`closed_as is null`),
  check(`${name}_runs_forward`, sql`valid_from < valid_to and valid_to <= closed_at`),
  check(
    `${name}_closes_whole`,
    sql`closed_as is null and closed_at is null or num_nulls(closed_as, closed_at, valid_to) = 0`,
  ),
];
