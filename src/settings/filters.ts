/**
 * The shared filters. This one table makes the commands' flags, the rules' settings, the page's controls,
 * Grafana's variables, and the arguments and conditions in SQL. Its order is that of the arguments, so a new filter
 * goes last.
 */
import * as z from 'zod';
import { MARKETS } from '../model/offer.ts';
import type { FeedKind } from '../model/snapshot.ts';
import type { Fields } from '../model/values.ts';
import { choice, flag, list, wholeNumber, word } from './fields.ts';

interface FilterFacts {
  type: 'names' | 'count' | 'flag';
  /** What it can narrow. */
  kinds: FeedKind[];
  /** What a control for it is called. */
  label: string;
  help: string;
  /** The values that a control offers. A filter of names that has none offers those in the ledger. */
  choices?: readonly string[];
  /** The ledger may have too many names to offer, so on a page they are typed. */
  isTyped?: boolean;
  /** The columns of a row, or the labels of an alert, that the filter reads. */
  columns: string[];
  /** A placement is where a replica runs. A cluster as a whole has none. */
  isPlacement?: boolean;
  /** SQL that turns the names that were given into those that are compared. By default they are put in lower case. */
  pack?: string;
  /** Returns SQL that tests a row against the packed value. By default, one of the columns must be among the names. */
  test?: (wanted: string) => string;
}

const facts = z.registry<FilterFacts>();

function filter<Value extends z.ZodType>(value: Value, about: FilterFacts) {
  const schema = value.optional().describe(`Keeps only ${about.help}.`);
  facts.add(schema, about);
  return schema;
}

const names = (about: Omit<FilterFacts, 'type'>) => filter(list(word), { type: 'names', ...about });

export const filtersSchema = z.object({
  clusters: names({
    kinds: ['clusters'],
    label: 'Cluster',
    help: 'these clusters, by name or id',
    columns: ['source', 'cluster_id'],
    pack: 'find_clusters(clusters, within)',
    test: (wanted) => `cluster_ref(source, cluster_id) = any (${wanted})`,
  }),
  gpus: names({
    kinds: ['offers', 'clusters'],
    label: 'GPU',
    help: 'these GPUs, by model or label: h100, "H100 80GB SXM"',
    columns: ['gpu'],
    pack: "gpus || look_up_aliases('gpus', gpus)",
    test: (wanted) => `gpu = any (${wanted})`,
  }),
  markets: filter(list(choice(MARKETS)), {
    type: 'names',
    kinds: ['offers'],
    label: 'Market',
    help: `these markets: ${MARKETS.join(', ')}`,
    choices: MARKETS,
    columns: ['market'],
  }),
  providers: names({
    kinds: ['offers'],
    label: 'Provider',
    help: 'the machines that these providers run',
    columns: ['provider'],
    pack: "lower_case(providers || look_up_aliases('providers', providers))",
  }),
  regions: names({
    kinds: ['offers', 'clusters'],
    label: 'Region',
    help: 'these regions, as the source names them',
    columns: ['region'],
    isPlacement: true,
  }),
  countries: names({
    kinds: ['offers'],
    label: 'Country',
    help: 'these countries, by code or English name: DE, Germany',
    columns: ['country'],
    pack: 'country_spellings(countries)',
    test: (wanted) => `squeeze_name('countries', country) = any (${wanted})`,
  }),
  sources: names({
    kinds: ['offers', 'clusters'],
    label: 'Source',
    help: 'these sources, as your settings or imports name them',
    columns: ['source'],
  }),
  min_gpu_count: filter(wholeNumber(0, 1e9), {
    type: 'count',
    kinds: ['offers'],
    label: 'GPUs per offer, at least',
    help: 'the offers of at least this many GPUs',
    choices: ['2', '4', '8', '16', '64'],
    columns: ['gpu_count'],
    test: (wanted) => `gpu_count >= ${wanted}`,
  }),
  multi_node: filter(flag, {
    type: 'flag',
    kinds: ['offers'],
    label: 'Multi-node',
    help: 'the multi-node offers',
    choices: ['true', 'false'],
    columns: ['multi_node'],
    test: (wanted) => `multi_node = ${wanted}`,
  }),
  max_gpu_count: filter(wholeNumber(0, 1e9), {
    type: 'count',
    kinds: ['offers'],
    label: 'GPUs per offer, at most',
    help: 'the offers of at most this many GPUs',
    choices: ['1', '2', '4', '8', '16'],
    columns: ['gpu_count'],
    test: (wanted) => `gpu_count <= ${wanted}`,
  }),
  nodes: names({
    kinds: ['clusters'],
    label: 'Node',
    help: 'the replicas on these nodes, by id or host name, or by their own id if they name no node',
    columns: ['node_id', 'node_hostname', 'replica_id'],
    // A replica that names no node counts as a node of its own.
    test: (wanted) =>
      `lower(coalesce(node_id, node_hostname, replica_id)) = any (${wanted}) or lower(node_hostname) = any (${wanted})`,
    isPlacement: true,
    isTyped: true,
  }),
});

export type Filters = z.output<typeof filtersSchema>;

export interface Filter extends FilterFacts {
  name: string;
  schema: z.ZodType;
}

export const FILTERS: Filter[] = Object.entries(filtersSchema.shape).flatMap(([name, schema]) => {
  const about = facts.get(schema);
  return about ? { ...about, name, schema } : [];
});

/** The filters that can narrow all of these kinds. */
export const filtersOf = (...kinds: FeedKind[]): Filter[] =>
  FILTERS.filter((each) => kinds.every((kind) => each.kinds.includes(kind)));

const GROUPS: Record<string, Filter[]> = {
  all: FILTERS,
  offer: filtersOf('offers'),
  replica: filtersOf('clusters'),
  cluster: filtersOf('clusters').filter(({ isPlacement }) => !isPlacement),
  placement: filtersOf('clusters').filter(({ isPlacement }) => isPlacement),
};

/** Returns a group of filters, or the one filter of this name. */
export function filtersFor(group: string): Filter[] {
  const filters = GROUPS[group] ?? FILTERS.filter(({ name }) => name === group);
  if (filters.length === 0) throw new Error(`"${group}" is neither a filter nor a group of filters`);
  return filters;
}

/** The filters that are set, each with its value, in the order of the table. */
export function givenFilters(filters: Filters | Fields, among = FILTERS): { filter: Filter; value: unknown }[] {
  const values = new Map<string, unknown>(Object.entries(filters));
  return among.flatMap((filter) => {
    const value = values.get(filter.name);
    return value === undefined ? [] : { filter, value };
  });
}

/** Words the filters for people, as in `gpus: H100, B200; min_gpu_count: 8`. */
export const describeFilters = (filters: Filters | Fields): string =>
  givenFilters(filters)
    .map(({ filter, value }) => `${filter.name}: ${[value].flat().join(', ')}`)
    .join('; ');
