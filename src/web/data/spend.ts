/** What was paid in a window, and what it bought. */
import { contractsJson } from '../../queries/contracts.ts';
import { argumentsOf, type Row, select } from '../../queries/select.ts';
import { spendCaveats } from '../../queries/spend.ts';
import { creditsFor } from '../../questions/credits.ts';
import { spend } from '../../questions/declared/spend.ts';
import type { PageScope } from '../address.ts';
import { loadListing } from './listing.ts';

export type Grouping = 'provider' | 'contract' | 'cluster' | 'month' | 'day' | 'replica';

/** All the groupings come from one reading of the history. Returns null if nothing was rented. */
export async function loadSpend(scope: PageScope, groupings: Grouping[]) {
  const rows = await select(scope.db, 'spend_breakdown', {
    ...argumentsOf(scope),
    groupings: ['all', ...groupings],
    contracts: contractsJson(scope.settings.contracts),
  });
  const rowsPer = (per: string): Row<'spend'>[] => rows.filter((row) => row.per === per);
  const [total] = rowsPer('all');
  if (!total) return null;
  const listingOf = async (per: Grouping) => ({
    per,
    rows: await loadListing(scope, `spend-by-${per}`, spend, { flags: { per }, rows: rowsPer(per) }),
  });
  return {
    total,
    groupings: await Promise.all(groupings.map(listingOf)),
    caveats: spendCaveats([total], scope.currency),
    credits: await creditsFor(spend, scope),
  };
}

export type Spend = NonNullable<Awaited<ReturnType<typeof loadSpend>>>;
