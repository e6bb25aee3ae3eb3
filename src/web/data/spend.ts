/** What was paid in a window, and what it bought. */
import { spendCaveats } from '../../queries/spend.ts';
import { loadIn } from '../../questions/ask.ts';
import { creditsFor } from '../../questions/credits.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import { spend } from '../../questions/declared/spend.ts';
import type { ScopeWithSettings } from '../../questions/question.ts';

export const PROVIDERS_FLAGS = { per: 'provider' };

/** Returns null if nothing was rented. */
export async function loadSpend(scope: ScopeWithSettings) {
  const spendPer = async (per: string) => (await loadIn(scope, spend, { per })).rows;
  const [total] = await spendPer('all');
  if (!total) return null;
  const [provider, contract, month, replica] = await Promise.all([
    spendPer('provider'),
    spendPer('contract'),
    spendPer('month'),
    spendPer('replica'),
  ]);
  return {
    total,
    per: { provider, contract, month, replica },
    reliability: (await loadIn(scope, reliability, PROVIDERS_FLAGS)).rows,
    caveats: spendCaveats([total], scope.currency),
    credits: await creditsFor(spend, scope),
  };
}

export type Spend = NonNullable<Awaited<ReturnType<typeof loadSpend>>>;
