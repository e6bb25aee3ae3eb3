import { dashboard, offerAlerts } from './dashboard.ts';
import { colouredText, FULL_WIDTH, PRICE, table, timeSeries } from './panels.ts';
import { SUMMARY_BUCKETS, TIME_ZONE, UNTIL, WINDOW } from './sql.ts';
import { filterArguments, filterVariables } from './variables.ts';

const FILTERS = filterArguments('offers');
const HOURS = Array.from({ length: 24 }, (_, hour) => String(hour).padStart(2, '0'));

const overTime = (column: string) => `
select time, gpu || ' ' || market as metric, ${column}
from gpuledger.stock_history(${SUMMARY_BUCKETS}, ${FILTERS})
order by time`;

export const stock = dashboard({
  name: 'stock',
  description: 'When GPUs can be had, and for how long.',
  alerts: offerAlerts('in_stock'),
  variables: filterVariables('offers'),
  panels: [
    timeSeries(
      'Share of time in stock',
      '0% is sold out. The line breaks where nothing was observed.',
      'percentunit',
      overTime('in_stock_ratio'),
    )
      .min(0)
      .max(1),
    timeSeries('Offers in stock', 'The mean number of offers in stock.', 'short', overTime('avg_offers')).min(0),
    table(
      'Over the window',
      'The share of observed time in stock, and how long stock lasted before it sold out (the median).',
      { 'In stock': 'percentunit', 'Usually lasts': 'h', Observed: 'h', 'Last seen': 'dateTimeFromNow' },
      `
select gpu as "GPU", market as "Market", offers as "Offers", in_stock_ratio as "In stock", sell_outs as "Sell-outs",
  median_window_hours as "Usually lasts", last_seen_at as "Last seen", observed_hours as "Observed",
  array_to_string(missing_sources, ', ') as "Missing sources"
from gpuledger.stock_summary(${WINDOW}, ${TIME_ZONE}, ${FILTERS})`,
    ),
    table(
      'Just sold out or came back',
      'The latest 100 offers that left or entered stock. A gap in the record alone makes neither.',
      { Price: PRICE },
      `
select time as "Time", case when in_stock and event <> 'delisted' then 'came back' else 'sold out' end as "What", gpu as "GPU",
  gpu_count as "GPUs", market as "Market", provider as "Provider", price_per_gpu_hour::float8 as "Price", currency as "Currency"
from gpuledger.offer_events_between(${WINDOW}, ${FILTERS})
where event in ('listed', 'delisted') and in_stock
  or event = 'stock_changed' and (previous_stock = 'unavailable') = in_stock
order by time desc
limit 100`,
    ).overrideByName('What', colouredText({ 'came back': 'green', 'sold out': 'orange' })),
    table(
      'Weekday by hour',
      "The share of time in stock over the four weeks to the window's end, in the dashboard's time zone.",
      {},
      `
select gpu || ' ' || market as "GPU", (array['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'])[iso_weekday] as "Day",
  ${HOURS.map((hour) => `max(in_stock_ratio) filter (where hour = ${Number(hour)}) as "${hour}"`).join(',\n  ')}
from gpuledger.stock_by_hour(${UNTIL} - interval '28 days', ${UNTIL}, ${TIME_ZONE}, ${FILTERS})
group by gpu, market, iso_weekday
order by gpu, market, iso_weekday`,
    )
      .span(FULL_WIDTH)
      .height(14)
      .minWidth(50)
      .overrideByName('GPU', [{ id: 'custom.width', value: 230 }])
      .overrideByFieldType('number', [
        { id: 'unit', value: 'percentunit' },
        { id: 'decimals', value: 0 },
        { id: 'min', value: 0 },
        { id: 'max', value: 1 },
        { id: 'color', value: { mode: 'continuous-blues' } },
        {
          id: 'mappings',
          value: [{ type: 'special', options: { match: 'null', result: { text: ' ', color: 'transparent' } } }],
        },
        { id: 'custom.cellOptions', value: { type: 'color-background', mode: 'basic' } },
      ]),
  ],
});
