import { sql } from 'drizzle-orm';
import { boolean, check, jsonb, text, uuid } from 'drizzle-orm/pg-core';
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
    /** The settings in force, when the newest worker that has them started, and when one was last heard from. */
    settings_digest: text(),
    settings_started_at: time(),
    settings_seen_at: time(),
  },
  () => [check('ledger_has_one_row', sql`is_only_row`)],
);
