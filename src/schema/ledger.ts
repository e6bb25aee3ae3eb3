import { sql } from 'drizzle-orm';
import { boolean, check, jsonb, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Aliases } from '../model/catalogue/catalogue.ts';
import { privateSchema, time } from './columns.ts';

/** The one row about the ledger as a whole. */
export const ledger = privateSchema.table(
  'ledger',
  {
    is_only_row: boolean().primaryKey().default(true),
    id: uuid().notNull().defaultRandom(),
    /** The release that last migrated, and the digest of the views and functions that it installed. */
    release: text().notNull(),
    definitions_digest: text().notNull(),
    /** The `application_name` of that release. Any other gpuledger that tries to write is refused. */
    writer: text().notNull(),
    /** The user's aliases, which every writer follows, and the digest of all that the stored names were made from. */
    aliases: jsonb().$type<Aliases>().notNull().default({}),
    names_digest: text(),
    pruned_before: time(),
    /** The channels of the settings that were last in force. */
    channels: text().array(),
    /** The contracts of the last settings that had the key `contracts`, as `contractsJson` writes them. */
    contracts: jsonb().notNull().default([]),
  },
  () => [check('ledger_has_one_row', sql`is_only_row`)],
);

/** Each running worker renews its row every few seconds. The names are those in its settings. */
export const workers = privateSchema.table('workers', {
  id: uuid().primaryKey(),
  started_at: time().notNull(),
  seen_at: time().notNull(),
  host: text().notNull(),
  settings: text().notNull(),
  settings_digest: text().notNull(),
  sources: text().array().notNull(),
  rules: text().array().notNull(),
  /** Why it cannot record, if it cannot. */
  problem: text(),
});

/** The names by which the filters `gpus`, `providers` and `countries` find things. They can be made again. */
export const aliases = privateSchema.table(
  'aliases',
  {
    filter: text().notNull(),
    /** The spelling, as the SQL function `squeeze_name` leaves it. */
    alias: text().notNull(),
    /** The label of a GPU, the name of a provider, or the code of a country. */
    name: text().notNull(),
  },
  (row) => [primaryKey({ columns: [row.filter, row.alias, row.name] })],
);
