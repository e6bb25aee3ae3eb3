/** How queries slow down as a ledger grows in the two ways that are hardest on them. */
import { updateSummaries } from '../src/ledger/summaries.ts';
import { DAY_MS, MINUTE_MS } from '../src/model/duration.ts';
import { holdFresh } from './kept.ts';
import { loadMarketOffers } from './market/load.ts';
import { SOURCES } from './market/sources.ts';
import { atMost, compareTimes, ms, report, round } from './measure.ts';
import { statementMs } from './statements.ts';

const MARKETPLACE = SOURCES.find(({ name }) => name === 'marketplace');

const ABOUT_NOW = [
  'offers_now',
  'offers_at(now())',
  'stale_offers_at(now())',
  'stock_at(now())',
  'cheapest_offers(now())',
  "job_costs(8, '1 day')",
  'filter_values',
  'feed_status',
];

/** The window is the ledger's whole history. */
const overWindow = (days) => {
  const window = `now() - interval '${24 * days} hours', now()`;
  return [
    'offer_history',
    'offer_events',
    ...['price_history', 'stock_history', 'median_history'].map((name) => `${name}(${window}, '1 hour')`),
    ...[
      'price_summary',
      'provider_summary',
      'stock_summary',
      'stock_by_hour',
      'stock_windows',
      'offer_events_between',
    ].map((name) => `${name}(${window})`),
  ];
};

async function ledgerOf({ freshLedger }, source, days) {
  const [ledger, untilMs] = [await freshLedger(), Date.now()];
  await loadMarketOffers(ledger, untilMs - days * DAY_MS, untilMs, [source]);
  await holdFresh(ledger);
  await ledger.rows('vacuum analyze');
  await updateSummaries(ledger.db);
  await ledger.rows('analyze gpuledger_private.summaries, gpuledger_private.summary_periods');
  return ledger;
}

/** Takes a small and a large ledger, each with its list of calls. It names the worst three, and all that miss. */
async function reportSlowdown(measure, sides, limit, { runs, fromSpans }) {
  const timed = [];
  for (const [index, call] of sides[0].calls.entries()) {
    const [small, large] = await compareTimes(
      sides.map(
        ({ ledger, calls }) =>
          () =>
            statementMs(ledger, `select * from ${calls[index]}`, { fromSpans }),
      ),
      runs,
    );
    timed.push({ name: /\w+/.exec(call)[0], small, large, ratio: large / small });
  }
  timed.sort((a, b) => b.ratio - a.ratio);
  const shown = timed.filter(({ ratio }, place) => place < 3 || ratio > limit);
  report(
    `The worst of ${timed.length} ${measure}, times slower`,
    shown.map(({ name, small, large }) => `\`${name}\` ${ms(large)} against ${ms(small)}`).join(', '),
    timed[0].ratio,
    atMost(limit),
  );
}

/** The marketplace is alone, so that no live offers dilute its dead ones. Its prices stand still, which loads quicker. */
export async function deadOffers(context) {
  const source = { ...MARKETPLACE, priceChangesPerDay: 0 };
  const [sides, counts] = [[], []];
  for (const days of [36.5, 365]) {
    const ledger = await ledgerOf(context, source, days);
    sides.push({ ledger, calls: ABOUT_NOW });
    counts.push(round((await ledger.count('gpuledger_private.offers')) - source.offers));
  }
  await reportSlowdown(`queries about now, with ${counts[1]} dead offers against ${counts[0]}`, sides, 1.5, {
    runs: 21,
  });
}

/** Two offers of one GPU compete to be the cheapest, and nearly every price is a new one. */
export async function movingPrices(context) {
  const timing = { intervalMs: MINUTE_MS, staleAfterMs: 3 * MINUTE_MS };
  const source = { ...MARKETPLACE, ...timing, offers: 2, gpuKinds: 1, replacementsPerDay: 0 };
  const sides = [];
  for (const days of [3, 30])
    sides.push({ ledger: await ledgerOf(context, source, days), calls: [...overWindow(days), ...ABOUT_NOW] });
  const measure = 'queries on 30 days of a new price each minute against 3';
  await reportSlowdown(measure, sides, 12, { runs: 5 });
  await reportSlowdown(`${measure}, from spans`, sides, 12, { runs: 5, fromSpans: true });
}
