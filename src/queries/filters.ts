import { type SQL, sql } from 'drizzle-orm';

/** The shared filters, under the names of the SQL functions' arguments. */
export type OfferFilters = {
  gpus?: string[];
  markets?: string[];
  providers?: string[];
  regions?: string[];
  countries?: string[];
  sources?: string[];
  min_gpu_count?: number;
  multi_node?: boolean;
};

export type ReplicaFilters = Pick<OfferFilters, 'gpus' | 'regions' | 'sources'> & { clusters?: string[] };

export const splitNames = (joined: string): string[] => joined.split(',').flatMap((name) => name.trim() || []);

/** For people: `gpus: H100, B200; min_gpu_count: 8`. */
export const describeFilters = (filters: OfferFilters | ReplicaFilters): string =>
  Object.entries(filters)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${[value].flat().join(', ')}`))
    .join('; ');

/** The filters that are set, as named arguments to follow a function's own: `, gpus => $1, multi_node => $2`. */
export function filterArguments(filters: OfferFilters | ReplicaFilters): SQL {
  const given = Object.entries(filters).filter(([, value]) => value !== undefined);
  return sql.join(given.map(([name, value]) => sql`, ${sql.identifier(name)} => ${sql.param(value)}`));
}
