import { DAY_MS } from '../../src/model/duration.ts';
import { recordReplicas } from '../history.ts';
import { loadMarketOffers } from './load.ts';
import { holdFresh, recordMarketRates } from './record.ts';

/** Fills an empty ledger with the simulated market: its offers, its exchange rates and 400 replicas. */
export async function buildMarket(ledger, days, untilMs) {
  const startMs = untilMs - days * DAY_MS;
  await loadMarketOffers(ledger, startMs, untilMs);
  await recordMarketRates(ledger, startMs, untilMs);
  await recordReplicas(ledger, days, untilMs);
  await holdFresh(ledger);
  await ledger.rows('vacuum analyze');
}
