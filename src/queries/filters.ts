import { type SQL, sql } from 'drizzle-orm';
import { BUILT_IN_CATALOGUE } from '../model/catalogue/catalogue.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { type Filters, filtersOf, givenFilters } from '../settings/filters.ts';

/** SQL finds a GPU only by the spellings in its table. Adding each name's label lets any spelling through. */
export const withLabels = (gpus: string[]): string[] => [
  ...new Set(gpus.flatMap((name) => [name, BUILT_IN_CATALOGUE.gpu({ name }).gpu])),
];

export const labelledFilters = (filters: Filters): Filters => ({
  ...filters,
  gpus: filters.gpus && withLabels(filters.gpus),
});

/** Returns the filters of a kind that are set, as named arguments to follow a function's own: `, gpus => $1`. */
export function filterArguments(kind: FeedKind, filters: Filters): SQL {
  const given = givenFilters(labelledFilters(filters), filtersOf(kind));
  return sql.join(given.map(({ filter, value }) => sql`, ${sql.identifier(filter.name)} => ${sql.param(value)}`));
}
