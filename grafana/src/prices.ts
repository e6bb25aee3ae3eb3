import { dashboard, offerAlerts } from './dashboard.ts';
import { credits, PRICE, table, timeSeries } from './panels.ts';
import { CURRENCY_NOTES, SINCE, SUMMARY_BUCKETS, UNCONVERTED, UNTIL, WINDOW } from './sql.ts';
import { currencyVariable, filterArguments, filterVariables } from './variables.ts';

const FILTERS = filterArguments('offers');

const RANKING = `${FILTERS}, in_currency => '$currency'`;

const bestPrices = (filters: string) => `
select time,
  concat_ws(' ', gpu, market, ${CURRENCY_NOTES}) as metric,
  avg_best_price_per_gpu_hour::float8 as price
from gpuledger.price_history(${SUMMARY_BUCKETS}, ${filters}, in_currency => '$currency')
order by time`;

export const prices = dashboard({
  name: 'prices',
  description: 'What GPUs cost, and whether today is a good day to rent.',
  alerts: offerAlerts('price_below'),
  variables: [...filterVariables('offers'), currencyVariable()],
  panels: [
    timeSeries(
      'Best price ($currency)',
      "The cheapest offer in stock at each moment, in any currency at that day's rate. The line breaks while sold out or not observed.",
      PRICE,
      bestPrices(FILTERS),
    ).decimals(2),
    table(
      'Against the last 30 days ($currency)',
      'The best price at the end of the window, and the usual one: its mean over the 30 days before.',
      { Best: PRICE, Extras: PRICE, Usual: PRICE, Lowest: PRICE, 'Against usual': 'percent' },
      `
select gpu as "GPU", market as "Market", round(best_price, 2)::float8 as "Best",
  round(nullif(best_extras_per_gpu_hour, 0), 2)::float8 as "Extras", round(percent_above_usual) as "Against usual",
  round(usual_price, 2)::float8 as "Usual", round(min_price, 2)::float8 as "Lowest",
  array_to_string(missing_sources, ', ') as "Missing sources", currency as "Currency", ${UNCONVERTED} as "Left out, with no rate"
from gpuledger.price_summary(date_bin('1 hour', ${UNTIL} - interval '720 hours', 'epoch'), ${UNTIL}, ${RANKING})`,
    ),
    timeSeries(
      'Providers and their median ($currency)',
      "Each provider's cheapest offer in stock. Other currencies are converted at each day's rate.",
      PRICE,
      `
select time, concat_ws(' ', gpu, market, '(in ' || nullif(ranked_currency, '$currency') || ')', name) as metric, price::float8
from gpuledger.median_history(${SUMMARY_BUCKETS}, ${RANKING}),
  unnest(provider_names || '{(median)}', provider_prices || median_price) as line (name, price)
order by time`,
    )
      .decimals(2)
      .overrideByRegexp('.*\\(median\\)', [
        { id: 'custom.lineWidth', value: 4 },
        { id: 'custom.lineStyle', value: { fill: 'dash', dash: [10, 6] } },
      ]),
    table(
      'Providers compared ($currency)',
      "Each provider's best price at the end of the window against the median, and its share of the window in stock.",
      { Best: PRICE, Extras: PRICE, Median: PRICE, 'Against median': 'percent', 'In stock': 'percentunit' },
      `
select gpu as "GPU", market as "Market", provider as "Provider", ranked_price::float8 as "Best",
  nullif(best_extras_per_gpu_hour * ranked_price / best_price, 0)::float8 as "Extras", median_price::float8 as "Median",
  round(percent_above_median) as "Against median", in_stock_ratio as "In stock",
  source as "Source", ranked_currency as "Currency", ${UNCONVERTED} as "Left out, with no rate"
from gpuledger.provider_summary(${WINDOW}, ${RANKING})`,
    ),
    timeSeries(
      'Spot against on-demand ($currency)',
      'The best price in both markets, whichever market is chosen above.',
      PRICE,
      bestPrices(filterArguments('offers', { markets: "'{on_demand,spot}'" })),
    ).decimals(2),
    table(
      'Cheapest offers now ($currency)',
      "The five cheapest offers in stock of each GPU and market. The whole price and the extras on top of it are in the offer's own currency.",
      { Price: PRICE, Whole: 'suffix: /h', Extras: 'suffix: /h', Term: 'h' },
      `
select gpu as "GPU", market as "Market", ranked_price::float8 as "Price", gpu_count as "GPUs",
  price_per_hour::float8 as "Whole", extras_per_hour::float8 as "Extras", currency as "Currency",
  prepaid_hours::float8 as "Term", provider as "Provider", source as "Source", coalesce(data_center, region, country) as "Where"
from gpuledger.cheapest_offers(now(), ${RANKING}, max_rank => 5)
where rank <= 5 and ranked_currency = '$currency' and price_per_gpu_hour is not null`,
    ),
    table(
      'Recent price changes ($currency)',
      'The latest 100 changes to the price of an offer while it was listed.',
      { Before: 'suffix: /h', After: 'suffix: /h', Change: 'percentunit' },
      `
select time as "Time", gpu as "GPU", gpu_count as "GPUs", market as "Market", provider as "Provider",
  previous_price_per_hour::float8 as "Before", price_per_hour::float8 as "After",
  round(price_per_hour / previous_price_per_hour - 1, 3)::float8 as "Change",
  (select max(credit) from gpuledger.feeds where feeds.source = change.source) as "Credit"
from gpuledger.offer_events_between(${WINDOW}, ${FILTERS}) change
where event = 'price_changed' and currency = '$currency'
order by time desc
limit 100`,
    ),
    // The usual prices reach 30 days back, and the cheapest offers are those of now.
    credits(`least(${SINCE}, ${UNTIL} - interval '721 hours'), greatest(${UNTIL}, now()), ${FILTERS}`),
  ],
});
