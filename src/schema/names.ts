import { primaryKey, text } from 'drizzle-orm/pg-core';
import { privateSchema } from './columns.ts';

/** The names by which the filters `gpus` and `providers` find things. It is derived, and can be made again. */
export const aliases = privateSchema.table(
  'aliases',
  {
    filter: text().notNull(),
    /** The spelling, as the SQL function `squeeze_name` leaves it. */
    alias: text().notNull(),
    /** The label of a GPU, or the name of a provider. */
    name: text().notNull(),
  },
  (row) => [primaryKey({ columns: [row.filter, row.alias, row.name] })],
);
