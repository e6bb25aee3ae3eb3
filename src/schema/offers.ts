import { sql } from 'drizzle-orm';
import { boolean, check, index, integer, jsonb, text } from 'drizzle-orm/pg-core';
import { decimal, digestKey, privateSchema, spanColumns, spanRules } from './columns.ts';
import { feedId } from './feeds.ts';

/** Every identity that a feed has ever listed. */
export const offers = privateSchema.table('offers', {
  key: digestKey().primaryKey(),
  feed_id: feedId(),
  provider: text(),
  cloud_id: text(),
  gpu: text(),
  gpu_model: text(),
  gpu_memory_gb: integer(),
  form_factor: text(),
  gpu_count: integer().notNull(),
  multi_node: boolean().notNull(),
  market: text().notNull(),
  data_center: text(),
  country: text(),
  /** Every region ('' for none) and currency that it has had, so that finding a series reads no history. */
  regions: text().array().notNull(),
  currencies: text().array().notNull(),
});

export const offerTerms = privateSchema.table('offer_terms', {
  key: digestKey().primaryKey(),
  region: text(),
  extras_per_hour: decimal(),
  interconnect_type: text(),
  interconnect_gbps: decimal(),
  prepaid_hours: decimal(),
  is_variable_price: boolean(),
  vcpus: decimal(),
  memory_gb: decimal(),
  disk_gb: decimal(),
  details: jsonb().notNull(),
});

export const offerSpans = privateSchema.table(
  'offer_spans',
  {
    key: digestKey()
      .notNull()
      .references(() => offers.key),
    terms_key: digestKey()
      .notNull()
      .references(() => offerTerms.key),
    ...spanColumns(),
    /** The events that began this span. */
    was_listed: boolean().notNull(),
    price_changed: boolean().notNull(),
    stock_changed: boolean().notNull(),
    price_per_hour: decimal(),
    currency: text(),
    stock: text().notNull(),
    previous_price_per_hour: decimal(),
    previous_stock: text(),
  },
  (span) => [
    ...spanRules('offer_spans', span),
    index('offer_spans_delisted').on(span.closed_at).where(sql`closed_as = 'gone'`),
    index('offer_spans_lapsed').on(span.key, span.valid_to).where(sql`valid_to < coalesce(closed_at, 'infinity')`),
    check('offer_spans_price_above_zero', sql`price_per_hour > 0`),
  ],
);
