import { gpuErrorsTable, providersTable } from './clusters.ts';
import { clusterAlerts, dashboard } from './dashboard.ts';
import { bars, credits, FULL_WIDTH, MONEY, PRICE, stat, table } from './panels.ts';
import { TIME_ZONE, UNCONVERTED, WINDOW } from './sql.ts';
import { currencyVariable, filterArguments, filterVariables } from './variables.ts';

const FILTERS = filterArguments('clusters');

const PAID_IN = `select currency from gpuledger.contracts
  union select currency from gpuledger.replica_history where currency is not null`;

const spendPer = (per: string) =>
  `gpuledger.spend(${WINDOW}, '${per}', ${FILTERS},
  in_currency => '$currency', time_zone => ${TIME_ZONE})`;

const total = (column: string) => `select (select ${column}::float8 from ${spendPer('all')}) as value`;

const hours = (column: string) => `ceil(nullif(${column}, 0))`;

/** Says in a few words what a row's sums leave out, or is NULL. */
const LACKS = `nullif(concat_ws('; ',
    ${hours('unpriced_gpu_hours')} || ' GPU-h with no price',
    'no rate for ' || ${UNCONVERTED},
    ${hours('uncounted_hours')} || ' replica-h with no GPU count',
    ${hours('unknown_use_gpu_hours')} || ' GPU-h of unknown use',
    ${hours('unobserved_gpu_hours')} || ' GPU-h billed but not observed',
    ${hours('cluster_unobserved_hours')} || ' h with a cluster not observed',
    ${hours('unrecorded_hours')} || ' h with a cluster not recorded',
    ${hours('stopped_gpu_hours')} || ' GPU-h switched off but billed',
    ${hours('list_price_gpu_hours')} || ' GPU-h at list prices',
    case when not reports_faults then 'faults not reported' end,
    'contracts that overlap: ' || nullif(array_to_string(overlapping_contracts, ', '), ''),
    'nodes that are listed twice: ' || nullif(array_to_string(shared_with, ', '), '')
  ), '')`;

const spendTable = (per: string, header: string) =>
  table(
    `By ${per} ($currency)`,
    'A blank is not known. A sum is a lower bound where the last column says that something is missing.',
    { Cost: MONEY, Down: MONEY, Idle: MONEY, Paid: PRICE, Used: PRICE, Index: PRICE },
    `
select name as "${header}", round(gpu_hours::numeric, 1)::float8 as "GPU-hours", cost::float8 as "Cost",
  down_cost::float8 as "Down", idle_cost::float8 as "Idle", price_per_gpu_hour::float8 as "Paid",
  price_per_used_gpu_hour::float8 as "Used", index_price_per_gpu_hour::float8 as "Index",
  ${LACKS} as "Caveats"
from ${spendPer(per)}`,
  )
    .span(FULL_WIDTH)
    .height(7);

export const spend = dashboard({
  name: 'spend',
  description: 'What was paid, how much of that was down or idle, and which provider gave the most for it.',
  alerts: clusterAlerts(['gpus_idle', 'gpu_error']),
  range: '30d',
  refresh: '15m',
  variables: [...filterVariables('clusters'), currencyVariable(PAID_IN)],
  panels: [
    stat('Cost ($currency)', 'What was rented and has a price.', MONEY, total('cost')).decimals(2),
    stat(
      'Down ($currency)',
      'The part that was down, missing, starting or in maintenance.',
      MONEY,
      total('down_cost'),
    ).decimals(2),
    stat('Idle ($currency)', 'The part that was up and known to be unused.', MONEY, total('idle_cost')).decimals(2),
    stat(
      'A used GPU-hour ($currency)',
      'What an hour that did work cost, with the time that was down or idle.',
      PRICE,
      total('price_per_used_gpu_hour'),
    ).decimals(2),
    table(
      'What these totals lack',
      'Where a price, a rate or use is missing, the totals are lower bounds.',
      {},
      `select caveats as "Caveats" from (select ${LACKS} from ${spendPer('all')}) total (caveats) where caveats is not null`,
    )
      .span(FULL_WIDTH)
      .height(3)
      .showHeader(false)
      .noValue('Nothing is missing.'),
    bars(
      'Cost by month ($currency)',
      'What was down and idle is a part of the cost. Only the part of a month that is inside the range counts.',
      MONEY,
      `select name as "Month", cost::float8 as "Cost", down_cost::float8 as "Down", idle_cost::float8 as "Idle"
from ${spendPer('month')}`,
    ),
    bars(
      'A used GPU-hour against the index ($currency)',
      "What each provider's GPU-hour cost, what one that did work cost, and the market's price for the same GPUs and days.",
      PRICE,
      `select name as "Provider", price_per_gpu_hour::float8 as "Paid", price_per_used_gpu_hour::float8 as "Used",
  index_price_per_gpu_hour::float8 as "Index"
from ${spendPer('provider')}`,
    ),
    spendTable('provider', 'Provider'),
    spendTable('contract', 'Contract'),
    spendTable('month', 'Month'),
    table(
      'The most idle replicas ($currency)',
      'The 20 replicas whose idle time cost the most. One with no price comes last.',
      { Cost: MONEY, Idle: MONEY },
      `
select name as "Replica", cluster as "Cluster", cost::float8 as "Cost", idle_cost::float8 as "Idle",
  round(gpu_hours::numeric, 1)::float8 as "GPU-hours", round(used_gpu_hours::numeric, 1)::float8 as "Used GPU-hours"
from ${spendPer('replica')}
where used_gpu_hours is not null
order by idle_cost desc nulls last, name
limit 20`,
    ),
    providersTable(),
    gpuErrorsTable(),
    credits(WINDOW),
  ],
});
