/** What was paid in a window, and what it bought. */
import { contractsJson } from '../../queries/contracts.ts';
import { argumentsOf, type Row, select } from '../../queries/select.ts';
import { spendCaveats } from '../../queries/spend.ts';
import { loadIn } from '../../questions/ask.ts';
import { creditsFor } from '../../questions/credits.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import { spend } from '../../questions/declared/spend.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';

export const PROVIDERS_FLAGS = { per: 'provider' };

/** Returns null if nothing was rented. */
export async function loadSpend(scope: ScopeWithSettings) {
  const rows = await select(scope.db, 'spend_breakdown', {
    ...argumentsOf(scope),
    groupings: ['all', 'provider', 'contract', 'month', 'replica'],
    contracts: contractsJson(scope.settings.contracts),
  });
  const rowsPer = (per: string): Row<'spend'>[] => rows.filter((row) => row.per === per);
  const [total] = rowsPer('all');
  if (!total) return null;
  return {
    total,
    per: {
      provider: rowsPer('provider'),
      contract: rowsPer('contract'),
      month: rowsPer('month'),
      replica: rowsPer('replica'),
    },
    reliability: (await loadIn(scope, reliability, PROVIDERS_FLAGS)).rows,
    caveats: spendCaveats([total], scope.currency),
    credits: await creditsFor(spend, scope),
  };
}

export type Spend = NonNullable<Awaited<ReturnType<typeof loadSpend>>>;
