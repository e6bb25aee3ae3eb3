/** Reads the public views and functions by name. Their arguments and rows have the types that the database gives them. */
import { is, SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Reading } from '../database/reading.ts';
import { BUILT_IN_CATALOGUE } from '../model/catalogue/catalogue.ts';
import { standardZone } from '../model/time-zone.ts';
import type { Fields } from '../model/values.ts';
import { type Arguments, type Rows, SIGNATURES } from '../schema/signatures.generated.ts';
import type { Filters } from '../settings/filters.ts';
import type { Window } from './window.ts';

export type Relation = keyof Rows;
export type Row<Name extends Relation> = Rows[Name];

/** What a command or a page is asked about, and where to read it. */
export interface Scope {
  db: Reading;
  window: Window;
  filters: Filters;
  /** The currency in which prices are compared. */
  currency: string;
  /** The clusters that need more than their name to be told apart. */
  namesakes?: Row<'cluster_namesakes'>[];
}

/** SQL finds a GPU only by the spellings in its table. Adding each name's label lets any spelling through. */
export const withLabels = (gpus: string[]): string[] => [
  ...new Set(gpus.flatMap((name) => [name, BUILT_IN_CATALOGUE.gpu({ name }).gpu])),
];

export const labelledFilters = (filters: Filters): Filters => ({
  ...filters,
  gpus: filters.gpus && withLabels(filters.gpus),
});

/** Returns a scope under the names that the public functions give their arguments. */
export function argumentsOf({ window, filters, currency }: Omit<Scope, 'db'>) {
  return {
    ...labelledFilters(filters),
    since: window.since,
    until: window.until,
    at: window.endsNow ? sql`now()` : window.until,
    time_zone: standardZone(window.timeZone),
    in_currency: currency,
  };
}

export const interval = (durationMs: number): string => `${durationMs} milliseconds`;

/** Returns a view, or a call of a function, for a `from`. Arguments that the function does not take are left out. */
export function relation<Name extends Relation>(name: Name, given: Arguments[Name]): SQL {
  const types: Record<string, string> | null = SIGNATURES[name].arguments;
  if (!types) return sql`gpuledger.${sql.identifier(name)}`;
  const values = Object.entries(given).flatMap(([argument, value]) => {
    const type = types[argument];
    if (!type || value === undefined) return [];
    // Text is left for Postgres to read, as the driver would quote it again if it knew that it was JSON.
    const parameter = typeof value === 'string' ? sql`${value}::text::${sql.raw(type)}` : sql.param(value);
    return sql`${sql.identifier(argument)} => ${is(value, SQL) ? value : parameter}`;
  });
  return sql`gpuledger.${sql.identifier(name)}(${sql.join(values, sql`, `)})`;
}

/** Does what `execute` does, for a type of row that is itself a type parameter. */
export function rowsOf<Item extends Fields>(db: Database, query: SQL): Promise<Item[]>;
export function rowsOf(db: Database, query: SQL): Promise<Fields[]> {
  return db.execute(query);
}

/** `rest` is what follows the `from`, such as an order. */
export function select<Name extends Relation>(
  db: Database,
  name: Name,
  given: Arguments[Name],
  rest = sql``,
): Promise<Row<Name>[]> {
  return rowsOf(db, sql`select * from ${relation(name, given)} ${rest}`);
}

/** Reads the start of a list that could be as long as the history, and tells how many rows `whole` has in all. */
export async function firstRows<Item extends Fields>(db: Database, query: SQL, most: number | null, whole = query) {
  const rows = await rowsOf<Item>(db, sql`${query} limit ${most}`);
  const total = rows.length === most ? await db.$count(sql`(${whole}) listed`) : rows.length;
  return { total, rows };
}

/** Returns the query that keeps, of the rows that agree in some columns, the first in an order. */
export function firstPer(columns: readonly string[], rows: SQL, order: SQL): SQL {
  const key = sql.join(
    columns.map((column) => sql.identifier(column)),
    sql`, `,
  );
  return sql`select distinct on (${key}) * from ${rows} order by ${key}, ${order}`;
}
