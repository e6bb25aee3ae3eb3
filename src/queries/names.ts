import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { nearestNames } from '../model/spelling.ts';
import type { OfferFilters, ReplicaFilters } from './filters.ts';

const NOUNS = {
  gpus: 'GPU',
  markets: 'market',
  providers: 'provider',
  regions: 'region',
  countries: 'country',
  sources: 'source',
  clusters: 'cluster',
};
const MAX_LISTED = 8;

/** A sentence for each name in the filters that the ledger has never seen, with the nearest that it has. */
export async function unknownNames(
  db: Database,
  kinds: FeedKind[],
  filters: OfferFilters & ReplicaFilters,
): Promise<string[]> {
  const wanted = new Map<string, unknown>(Object.entries(filters));
  const sentences: string[] = [];
  for (const [filter, noun] of Object.entries(NOUNS)) {
    for (const name of [wanted.get(filter) ?? []].flat().map(String)) {
      const known = await db.execute<{ name: string; is_match: boolean }>(sql`
        select name, case when filter = 'gpus' then gpuledger.gpu_matches(name, array[${name}]) else lower(name) = lower(${name}) end as is_match
        from gpuledger.filter_values
        where kind = any (${sql.param(kinds)}) and filter in (${filter}, ${filter === 'clusters' ? 'cluster_ids' : null})
        order by name`);
      if (known.some(({ is_match }) => is_match)) continue;
      // People name a GPU by its model far more often than by its label.
      const names = [...new Set(known.map((row) => (filter === 'gpus' ? row.name.replace(/ \d+GB.*/, '') : row.name)))];
      const nearest = nearestNames(name, names).slice(0, 3);
      const hint =
        nearest.length > 0
          ? `Nearest: ${nearest.join(', ')}.`
          : names.length > 0
            ? `Known: ${names.slice(0, MAX_LISTED).join(', ')}${names.length > MAX_LISTED ? ', …' : '.'}`
            : '';
      sentences.push(`No ${noun} "${name}" has been recorded. ${hint}`.trim());
    }
  }
  return sentences;
}
