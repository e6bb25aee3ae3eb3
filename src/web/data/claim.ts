/** One month's claim, as the pages serve it. */
import { contractsInForce } from '../../queries/contracts.ts';
import { claim, claimScope } from '../../questions/declared/claim.ts';
import { claimOutages } from '../../questions/declared/claim-outages.ts';
import type { PageScope } from '../address.ts';
import { MOST_CLAIM_ROWS_AT_FIRST } from '../limits.ts';
import { notFound } from '../pages/page.ts';
import { loadListing } from './listing.ts';

export async function loadClaim(asked: PageScope, name: string, month: string) {
  const contracts = await contractsInForce(asked.db, asked.settings.contracts);
  const contract = contracts.find((each) => each.name === name) ?? notFound(`There is no contract "${name}".`);
  const flags = { contract: name, month };
  const scope = { ...asked, ...(await claimScope({ ...asked, options: flags })) };
  const [sums, outages] = await Promise.all([
    loadListing(scope, 'sums', claim, { flags }),
    loadListing(scope, 'outages', claimOutages, { flags }),
  ]);
  if (sums.total === 0) notFound(`Nothing under this contract was rented in ${month}.`);
  const hours = await loadListing(scope, 'hours', claim, { flags, rows: sums.rows });
  const mostRows = asked.choices.all.length > 0 ? Infinity : MOST_CLAIM_ROWS_AT_FIRST;
  return {
    claim: { contract, window: scope.window, rows: sums.rows, outages: outages.rows },
    served: { sums, outages, hours, mostRows },
  };
}

export type Served = Awaited<ReturnType<typeof loadClaim>>['served'];
