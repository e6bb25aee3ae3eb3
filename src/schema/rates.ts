import { sql } from 'drizzle-orm';
import { check, date, primaryKey, text } from 'drizzle-orm/pg-core';
import { decimal, privateSchema } from './columns.ts';
import { feedId } from './feeds.ts';

export const rates = privateSchema.table(
  'rates',
  { currency: text().notNull(), date: date().notNull(), feed_id: feedId(), per_euro: decimal().notNull() },
  (rate) => [
    primaryKey({ columns: [rate.currency, rate.date, rate.feed_id] }),
    check('rates_above_zero', sql`per_euro > 0`),
  ],
);
