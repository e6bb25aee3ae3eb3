/** Fills a ledger with the simulated market: its offers, its exchange rates and 400 replicas. */
import { DAY_MS, SECOND_MS } from '../../src/model/duration.ts';
import { recordReplicas } from '../replicas.ts';
import { loadMarketOffers } from './load.ts';
import { recordMarketOffers, recordMarketRates } from './record.ts';

/** Foreign keys are checked once at the end, which takes seconds. Checking 20 million rows one by one takes minutes. */
async function withoutForeignKeys(ledger, load) {
  const keys = await ledger.rows(`
    select conrelid::regclass::text as owner, conname as name, pg_get_constraintdef(oid) as definition
    from pg_constraint where contype = 'f' and connamespace = 'gpuledger_private'::regnamespace`);
  for (const { owner, name } of keys) await ledger.rows(`alter table ${owner} drop constraint "${name}"`);
  await load();
  for (const { owner, name, definition } of keys)
    await ledger.rows(`alter table ${owner} add constraint "${name}" ${definition}`);
}

export async function buildMarket(ledger, startMs, untilMs) {
  await withoutForeignKeys(ledger, async () => {
    await loadMarketOffers(ledger, startMs, untilMs);
    await recordMarketRates(ledger, startMs, untilMs);
    await recordReplicas(ledger, (untilMs - startMs) / DAY_MS, untilMs);
  });
}

/** Continues a market that was built from `startMs` to `endedMs`. */
export async function extendMarket(ledger, startMs, untilMs, endedMs) {
  await recordMarketOffers(ledger, startMs, untilMs);
  await recordMarketRates(ledger, startMs, untilMs);
  await recordReplicas(ledger, (untilMs - endedMs - SECOND_MS) / DAY_MS, untilMs);
}
