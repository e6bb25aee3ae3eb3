/** Checks that the bulk load writes what the Recorder would, so that the market's figures are those of a real ledger. */
import { DAY_MS } from '../../src/model/duration.ts';
import { atMost, report, round } from '../measure.ts';
import { loadMarketOffers } from './load.ts';
import { recordMarketOffers } from './record.ts';

/** These days hold an outage of the worker and one of an API. */
const DAYS = 4;

const TABLES = {
  feeds: "to_jsonb(stored) - 'version'",
  coverage: 'to_jsonb(stored)',
  polls: 'to_jsonb(stored)',
  offers: 'to_jsonb(stored)',
  offer_terms: 'to_jsonb(stored)',
  offer_spans: 'to_jsonb(stored)',
  aliases: 'to_jsonb(stored)',
};

async function rowsOf(ledger) {
  const selects = Object.entries(TABLES).map(
    ([table, row]) => `select '${table} ' || (${row})::text from gpuledger_private.${table} stored`,
  );
  return new Set(await ledger.column(selects.join(' union all ')));
}

export async function bulkLoad({ freshLedger }) {
  const [loaded, recorded] = [await freshLedger(), await freshLedger()];
  const untilMs = Date.now();
  const startMs = untilMs - DAYS * DAY_MS;
  // The Recorder continues the load for the last half day, as it does when a kept history is brought up to date.
  await loadMarketOffers(loaded, startMs, untilMs - DAY_MS / 2);
  await recordMarketOffers(loaded, startMs, untilMs);
  await recordMarketOffers(recorded, startMs, untilMs);

  const [ours, theirs] = [await rowsOf(loaded), await rowsOf(recorded)];
  const differing = [...[...ours].filter((row) => !theirs.has(row)), ...[...theirs].filter((row) => !ours.has(row))];
  for (const row of differing.slice(0, 5)) console.error(`Only one of the ledgers has: ${row}`);
  const [gaps, failures] = [await recorded.count('feed_gaps'), await recorded.count("polls where outcome = 'failed'")];
  report(
    "Rows of the market's bulk load that differ from the Recorder's",
    `of ${round(theirs.size)} in ${DAYS} days, with ${gaps} gaps and ${failures} failed polls`,
    differing.length,
    atMost(0),
  );
}
