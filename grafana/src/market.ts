import { dashboard, offerAlerts } from './dashboard.ts';
import { credits, PRICE, table, timeSeries } from './panels.ts';
import { CURRENCY_NOTES, SINCE, SUMMARY_BUCKETS, UNCONVERTED, UNTIL } from './sql.ts';
import { currencyVariable, filterArguments, filterVariables, OPENING } from './variables.ts';

const FILTERS = filterArguments('offers');

const INDEX = `gpuledger.price_index(${SUMMARY_BUCKETS}, ${FILTERS}, in_currency => '$currency')`;

const lineOf = (value: string) => `
select time,
  concat_ws(' ', gpu_model, segment, ${CURRENCY_NOTES}) as metric,
  ${value}::float8 as value
from ${INDEX}
order by time`;

export const market = dashboard({
  name: 'index',
  description:
    "The market's price for each GPU model. With all markets chosen, it is of on-demand and list prices together.",
  alerts: offerAlerts('price_below'),
  range: '90d',
  variables: [...filterVariables('offers', { gpus: OPENING.gpus }), currencyVariable()],
  panels: [
    timeSeries(
      'Median over providers ($currency)',
      'Each provider counts once, with its best price for the model. The line breaks under three providers.',
      PRICE,
      lineOf('median_price'),
    ).decimals(2),
    timeSeries(
      'Change since the start',
      'Each step is compared with the one before over the providers that they share, so an arrival does not move it.',
      'percent',
      lineOf('change_percent'),
    ).decimals(1),
    table(
      'The latest step ($currency)',
      'The median and the quartiles over providers, in the last step that has a provider.',
      { Median: PRICE, Low: PRICE, High: PRICE, Change: 'percent' },
      `
select distinct on (gpu_model, segment, currency) gpu_model as "GPU", segment as "Segment", median_price::float8 as "Median",
  low_price::float8 as "Low", high_price::float8 as "High", provider_count as "Providers",
  round(change_percent::numeric, 1)::float8 as "Change", time as "From", currency as "Currency", ${UNCONVERTED} as "Left out, with no rate"
from ${INDEX}
where provider_count > 0
order by gpu_model, segment, currency, time desc`,
    ),
    timeSeries(
      'Providers',
      'How many providers the median is taken over.',
      'none',
      lineOf('nullif(provider_count, 0)'),
    ).decimals(0),
    credits(`${SINCE}, ${UNTIL}, ${FILTERS}`),
  ],
});
