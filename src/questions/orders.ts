/** The orders in which a question's rows can come. An order that has the key of a column sorts that column on a page. */
import { type SQL, sql } from 'drizzle-orm';
import type { Scope } from '../queries/select.ts';
import { choice } from '../settings/fields.ts';
import { limitFlag } from './flags.ts';

export const DIRECTIONS = ['asc', 'desc'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Order {
  by: SQL;
  /** The direction that it has unless another is asked for. */
  direction: Direction;
  /** Gives what sets some rows apart at the end, in either direction. */
  apart?(scope: Pick<Scope, 'currency'>): SQL;
}

/** Each of these takes an expression over the columns. It is written in a declaration, and never comes from a request. */
export const ascending = (expression: string): Order => ({ by: sql.raw(expression), direction: 'asc' });
export const descending = (expression: string): Order => ({ by: sql.raw(expression), direction: 'desc' });
export const alphabetical = (expression: string): Order => ascending(`lower(${expression})`);

/** Puts the cheapest first. Prices that could not be converted are not compared with the others. */
export const byPrice = (expression: string, currencyColumn = 'ranked_currency'): Order => ({
  ...ascending(expression),
  apart: ({ currency }) =>
    sql`(${sql.raw(expression)}) is null, nullif(${sql.identifier(currencyColumn)}, ${currency}) nulls first`,
});

/** Rows with no value come last in either direction. */
export function orderSql(order: Order, scope: Pick<Scope, 'currency'>, direction = order.direction): SQL {
  const key = sql`${order.by} ${sql.raw(direction)} nulls last`;
  return order.apart ? sql`${order.apart(scope)}, ${key}` : key;
}

export function sortFlags([first = '', ...others]: string[], defaultOrder?: string) {
  const words = choice([first, ...others]);
  const usual = defaultOrder ? ` (default: ${defaultOrder})` : '';
  return {
    sort: {
      schema: defaultOrder ? words.default(defaultOrder) : words.optional(),
      value: 'by',
      help: `the order of the rows: ${[first, ...others].join(', ')}${usual}`,
    },
    order: {
      schema: choice(DIRECTIONS).optional(),
      value: 'direction',
      help: 'the direction of that order: asc, desc',
    },
    limit: limitFlag('the most rows to show'),
  };
}
