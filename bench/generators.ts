/** Checks that the quick ways of simulating history write what the Recorder would, so that the ledgers are real ones. */
import { DAY_MS } from '../src/model/duration.ts';
import { recordOffers } from './history.ts';
import { loadMarketOffers } from './market/load.ts';
import { recordMarketOffers } from './market/record.ts';
import { atMost, report, round } from './measure.ts';

/** These days hold an outage of the worker and one of an API. */
const MARKET_DAYS = 4;

const TABLES = 'feeds coverage polls offers offer_terms offer_spans aliases offer_kinds offer_lifetimes'.split(' ');

/** A feed's `version` only counts its saves. */
async function rowsOf(ledger) {
  const selects = TABLES.map(
    (table) => `select '${table} ' || (to_jsonb(stored) - 'version')::text from gpuledger_private.${table} stored`,
  );
  return new Set(await ledger.column(selects.join(' union all ')));
}

async function reportDifferences(history, quick, recorded) {
  const [ours, theirs] = [await rowsOf(quick), await rowsOf(recorded)];
  const differing = [...[...ours].filter((row) => !theirs.has(row)), ...[...theirs].filter((row) => !ours.has(row))];
  for (const row of differing.slice(0, 5)) console.error(`Only one of the ledgers has: ${row}`);
  const [gaps, failures] = [await recorded.count('feed_gaps'), await recorded.count("polls where outcome = 'failed'")];
  report(
    `Rows of ${history} that differ from the Recorder's`,
    `of ${round(theirs.size)}, with ${gaps} gaps and ${failures} failed polls`,
    differing.length,
    atMost(0),
  );
}

export async function generators({ freshLedger }) {
  const untilMs = Date.now();
  const [loaded, recorded] = [await freshLedger(), await freshLedger()];
  const startMs = untilMs - MARKET_DAYS * DAY_MS;
  // The Recorder continues the load for the last half day, as it does when a kept history is brought up to date.
  await loadMarketOffers(loaded, startMs, untilMs - DAY_MS / 2);
  await recordMarketOffers(loaded, startMs, untilMs);
  await recordMarketOffers(recorded, startMs, untilMs);
  await reportDifferences(`${MARKET_DAYS} days of the market`, loaded, recorded);

  // Only a new history is recorded the quick way, so the second of these is recorded plainly after its first poll.
  const [quick, plain] = [await freshLedger(), await freshLedger()];
  await recordOffers(quick, untilMs - DAY_MS, untilMs);
  await recordOffers(plain, untilMs - DAY_MS, untilMs - DAY_MS);
  await recordOffers(plain, untilMs - DAY_MS, untilMs);
  await reportDifferences('a day of the 600 offers', quick, plain);
}
