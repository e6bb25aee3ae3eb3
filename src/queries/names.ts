import { type SQL, sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { BUILT_IN_CATALOGUE } from '../model/catalogue/catalogue.ts';
import { counted } from '../model/format.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { nearestNames } from '../model/spelling.ts';
import { joinNames } from '../settings/fields.ts';
import { FILTERS, type Filter, type Filters, givenFilters } from '../settings/filters.ts';
import { argumentsOf, type Scope, select, withLabels } from './select.ts';

const MAX_LISTED = 8;
const MAX_COMPARED = 5000;

/** Returns the names that each filter's control offers, and the currencies that are recorded or have a rate. */
export async function recordedNames(db: Database): Promise<Map<string, string[]>> {
  const typed = FILTERS.filter(({ isTyped }) => isTyped).map(({ name }) => name);
  const rows = await db.execute<{ filter: string; names: string[] }>(sql`
    select filter, array_agg(distinct name) as names
    from (
      select filter, name from gpuledger.filter_values where filter <> all (${sql.param(typed)})
      union all
      select 'currencies', unnest(array[currency, 'EUR']) from gpuledger.exchange_rates
      union all
      select 'currencies', currency from gpuledger.contracts
    ) recorded
    group by filter`);
  return new Map(rows.map(({ filter, names }) => [filter, names]));
}

/** Returns the labels of the GPUs that were ever on offer and that go by a name. */
export async function matchingLabels(db: Database, name: string): Promise<string[]> {
  const rows = await db.execute<{ name: string }>(sql`
    select name from (select name from gpuledger.filter_values where kind = 'offers' and filter = 'gpus' offset 0) label
    where gpuledger.gpu_matches(name, ${sql.param(withLabels([name]))})
    order by name`);
  return rows.map((row) => row.name);
}

/** Returns the id of a source's cluster, which is given by that id or by a name. It is null if there is none. */
export async function findClusterId(db: Database, source: string, idOrName: string): Promise<string | null> {
  const [found] = await db.execute<{ cluster_id: string }>(sql`
    select cluster_id from gpuledger.clusters_named(array[${idOrName}]) where source = ${source}
    order by cluster_id = ${idOrName} desc, cluster_id
    limit 1`);
  return found?.cluster_id ?? null;
}

/** Returns a test of whether the filters let a row's source through. */
export async function sourceTest(db: Database, filters: Filters): Promise<(row: { source: string }) => boolean> {
  const wanted = await select(db, 'sources_named', { names: filters.sources });
  return (row) => wanted.some(({ source }) => source === row.source);
}

/** Returns a sentence on the offers that a filter on countries has left out because they have none, if there are any. */
export async function unknownCountries(scope: Scope): Promise<string | null> {
  if (!scope.filters.countries) return null;
  const rows = await select(scope.db, 'offers_without_country', { ...argumentsOf(scope), countries: null });
  const total = rows.reduce((sum, { offers }) => sum + offers, 0);
  if (total === 0) return null;
  const sources = rows.map(({ source }) => source).join(', ');
  return `The filter on countries left out ${counted(total, 'offer')} whose country is not known, from ${sources}.`;
}

/** Returns a sentence for each name in the filters that the ledger has never seen, with the nearest that it has. */
export async function unknownNames(db: Database, kinds: FeedKind[], filters: Filters): Promise<string[]> {
  const sentences: string[] = [];
  for (const { filter, value } of givenFilters(filters)) {
    for (const name of Array.isArray(value) ? value.map(String) : []) {
      const recorded = await compareWithRecorded(db, kinds, filter, name);
      if (recorded.some(({ is_match }) => is_match)) continue;
      // People name a GPU by its model far more often than by its label.
      const shown = recorded.map((row) => (filter.name === 'gpus' ? BUILT_IN_CATALOGUE.gpu(row).gpu_model : row.name));
      const noun = filter.label.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
      sentences.push(`No ${noun} "${name}" has been recorded. ${hintFor(name, [...new Set(shown)])}`.trim());
    }
  }
  return sentences;
}

/** Returns SQL that tests a recorded `name` against one that was given. */
function matchOf(filter: Filter, wanted: string): SQL {
  if (filter.name === 'clusters') return sql`exists (select from gpuledger.clusters_named(array[${wanted}]))`;
  // A filter with no aliases may have a great many names, for which a call each would be slow.
  if (!filter.pack) return sql`lower(name) = lower(${wanted})`;
  const names = filter.name === 'gpus' ? withLabels([wanted]) : [wanted];
  const labels = sql`jsonb_build_object(${filter.columns[0]}::text, name)`;
  return sql`gpuledger.labels_match(${labels}, ${sql.identifier(filter.name)} => ${sql.param(names)})`;
}

function compareWithRecorded(db: Database, kinds: FeedKind[], filter: Filter, wanted: string) {
  const among = filter.name === 'clusters' ? ['clusters', 'cluster_ids'] : [filter.name];
  return db.execute<{ name: string; is_match: boolean }>(sql`
    select name, ${matchOf(filter, wanted)} as is_match
    from gpuledger.filter_values
    where kind = any (${sql.param(kinds)}) and filter = any (${sql.param(among)})
    order by is_match desc, name
    limit ${MAX_COMPARED}`);
}

function hintFor(name: string, recorded: string[]): string {
  // A name with a comma is shown as it must be typed.
  const listOf = (names: string[]) => names.map((each) => joinNames([each])).join(', ');
  const nearest = nearestNames(name, recorded).slice(0, 3);
  if (nearest.length > 0) return `Nearest: ${listOf(nearest)}.`;
  if (recorded.length === 0) return '';
  return `Known: ${listOf(recorded.slice(0, MAX_LISTED))}${recorded.length > MAX_LISTED ? ', …' : '.'}`;
}
