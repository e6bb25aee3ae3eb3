import { dashboard, offerAlerts } from './dashboard.ts';
import { table, timeSeries } from './panels.ts';
import { STEP, UNTIL, WINDOW } from './sql.ts';
import { currencyVariable, filterArguments, filterVariables } from './variables.ts';

const FILTERS = filterArguments('offers');

/** This is not a currency unit, which Grafana could not make follow the variable. */
const PRICE = 'suffix: /GPU-h';

const bestPrices = (metric: string, filters: string) => `
select time, ${metric} as metric, avg_best_price_per_gpu_hour::float8 as price
from gpuledger.price_history(${WINDOW}, ${STEP}, ${filters})
where currency = '$currency'
order by time`;

export const prices = dashboard({
  name: 'prices',
  title: 'Prices',
  description: 'What GPUs cost, and whether today is a good day to rent.',
  alerts: offerAlerts('price_below'),
  variables: [...filterVariables('offers'), currencyVariable()],
  panels: [
    timeSeries(
      'Best price ($currency)',
      'The cheapest offer in stock at each moment. The line breaks while sold out or not observed.',
      PRICE,
      bestPrices("gpu || ' ' || market", FILTERS),
    ).decimals(2),
    table(
      'Against the last 30 days ($currency)',
      'The best price at the end of the window, and its mean over the 30 days before.',
      { Best: PRICE, Extras: PRICE, Usual: PRICE, Lowest: PRICE, 'Against usual': 'percent' },
      `
select gpu as "GPU", market as "Market", round(best_price, 2)::float8 as "Best",
  round(nullif(best_extras_per_gpu_hour, 0), 2)::float8 as "Extras", round(percent_above_usual) as "Against usual",
  round(usual_price, 2)::float8 as "Usual", round(min_price, 2)::float8 as "Lowest"
from gpuledger.price_summary(${UNTIL} - interval '30 days', ${UNTIL}, ${FILTERS})
where currency = '$currency'`,
    ),
    timeSeries(
      'By provider ($currency)',
      "Each provider's cheapest offer in stock.",
      PRICE,
      bestPrices("concat_ws(' ', gpu, market, provider)", `split_by => 'provider', ${FILTERS}`),
    ).decimals(2),
    timeSeries(
      'Spot against on-demand ($currency)',
      'The best price in both markets, whichever market is chosen above.',
      PRICE,
      bestPrices("gpu || ' ' || market", filterArguments('offers', { markets: "'{on_demand,spot}'" })),
    ).decimals(2),
    table(
      'Cheapest offers now ($currency)',
      'The five cheapest offers in stock of each GPU and market. Extras are charged on top.',
      { Price: PRICE, Whole: 'suffix: /h', Extras: 'suffix: /h' },
      `
select gpu as "GPU", market as "Market", price_per_gpu_hour::float8 as "Price", gpu_count as "GPUs",
  price_per_hour::float8 as "Whole", extras_per_hour::float8 as "Extras", provider as "Provider",
  coalesce(data_center, region, country) as "Where"
from gpuledger.cheapest_offers(now(), ${FILTERS})
where rank <= 5 and currency = '$currency' and price_per_gpu_hour is not null`,
    ),
    table(
      'Recent price changes ($currency)',
      'The latest 100 changes to the price of an offer while it was listed.',
      { Before: 'suffix: /h', After: 'suffix: /h', Change: 'percentunit' },
      `
select time as "Time", gpu as "GPU", gpu_count as "GPUs", market as "Market", provider as "Provider",
  previous_price_per_hour::float8 as "Before", price_per_hour::float8 as "After",
  round(price_per_hour / previous_price_per_hour - 1, 3)::float8 as "Change"
from gpuledger.offer_events_between(${WINDOW}, ${FILTERS})
where event = 'price_changed' and currency = '$currency'
order by time desc
limit 100`,
    ),
  ],
});
