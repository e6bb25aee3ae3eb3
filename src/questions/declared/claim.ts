import { DateTime } from 'luxon';
import { UsageError } from '../../model/errors.ts';
import { counted, decimal, money, uptimeText, windowText } from '../../model/format.ts';
import { suggestion } from '../../model/spelling.ts';
import {
  claimArguments,
  claimCaveats,
  claimedClusters,
  claimTotals,
  clusterNamer,
  hasLoss,
  heldWindow,
  monthOf,
  rowName,
} from '../../queries/claims.ts';
import { contractsInForce } from '../../queries/contracts.ts';
import type { Contract } from '../../settings/contracts.ts';
import { word } from '../../settings/fields.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { type Asked, defineQuestion } from '../question.ts';

/** A claim on more replicas than this shows only those that lost time. */
const SHOWN_WHOLE = 20;

const CONTRACT_HELP = 'the name of a contract';

export function contractOf({ options, settings: { contracts = [] } }: Asked<{ contract?: unknown }>): Contract {
  const contract = contracts.find((each) => each.name === options.contract);
  if (contract) return contract;
  const name = String(options.contract);
  const names = contracts.map((each) => each.name);
  const advice = names.length > 0 ? suggestion(name, names) : 'Add it under "contracts" in gpuledger.yaml.';
  throw new UsageError(`There is no contract "${name}". ${advice}`);
}

const FLAGS = {
  contract: { schema: word, value: 'name', help: CONTRACT_HELP },
  month: {
    schema: word.optional(),
    value: 'month',
    help: "a month on the contract's clock, such as 2026-11 (default: the last that is over)",
  },
};

/** Returns the scope of one month under a contract. */
export async function claimScope(asked: Asked<{ contract?: unknown; month?: string }>) {
  const { alerting, currency, contracts } = asked.settings;
  const settings = { alerting, currency, contracts: await contractsInForce(asked.db, contracts) };
  const contract = contractOf({ ...asked, settings });
  const lastMonth = DateTime.local({ zone: contract.time_zone }).minus({ months: 1 }).toFormat('yyyy-MM');
  const window = await monthOf(asked.db, contract, asked.options.month ?? lastMonth);
  return { window, filters: contract.filters, currency: contract.currency, settings };
}

/** A claim and the list of its outages are asked in the same way. */
export const ABOUT_A_CLAIM = {
  argument: { name: 'contract', flag: 'contract', help: CONTRACT_HELP, isRequired: true },
  flags: FLAGS,
  ownScope: claimScope,
  arguments: (asked: Asked<{ contract?: unknown }>) => claimArguments(contractOf(asked), asked.window),
};

export const claim = defineQuestion({
  name: 'claim',
  description: "a month's bill, uptime and credit under a contract",
  about: 'clusters',
  from: 'claim',
  ...ABOUT_A_CLAIM,
  orders: {
    name: alphabetical('name'),
    bill: descending('bill'),
    down: descending('down_hours'),
    uptime: ascending('uptime_ratio'),
    step: descending('credit_percent'),
    credit: descending('credit'),
    lost: descending('lost_value'),
    per_healthy_hour: descending('price_per_healthy_gpu_hour'),
    cluster: alphabetical('cluster'),
    rented: descending('cluster_rented_hours'),
    not_rented: descending('cluster_not_rented_hours'),
    not_observed: descending('cluster_unobserved_hours'),
    not_recorded: descending('unrecorded_hours'),
  },
  columns: ({ currency }) => ({
    bill: { header: 'Bill', cell: (row) => money(row.bill, currency, 2), isNumber: true },
    down: { header: 'Down h', cell: (row) => decimal(row.down_hours, 2), isNumber: true },
    uptime: { header: 'Uptime', cell: (row) => uptimeText(row.uptime_ratio), isNumber: true },
    step: {
      header: 'Step',
      cell: (row) => (row.credit_percent ? `${row.credit_percent}%` : null),
      isNumber: true,
      spare: 0,
    },
    credit: {
      header: 'Credit',
      cell: (row) => money(row.credit, currency, 2),
      isNumber: true,
      style: (row) => (row.credit ? 'bold' : 'dim'),
      spare: 0,
    },
    lost: { header: 'Lost value', cell: (row) => money(row.lost_value, currency, 2), isNumber: true, spare: 1 },
    per_healthy_hour: {
      header: 'Per healthy GPU-h',
      cell: (row) => money(row.price_per_healthy_gpu_hour, currency),
      isNumber: true,
      spare: 2,
    },
  }),
  print(rows, columns, asked, printer) {
    printer.line(`${asked.options.contract}, from ${windowText(heldWindow(contractOf(asked), asked.window))}`, 'dim');
    const shown = rows.length > SHOWN_WHOLE ? rows.filter(hasLoss) : rows;
    const nameOf = clusterNamer(rows);
    const hasSeveral = claimedClusters(rows).length > 1;
    printer.table(shown, [
      { header: contractOf(asked).sla?.per ?? 'replica', cell: (row) => rowName(row, nameOf(row)) },
      { header: 'Cluster', cell: (row) => (hasSeveral && row.replica_id ? nameOf(row) : ''), spare: 3 },
      ...Object.values(columns),
    ]);
    if (shown.length < rows.length)
      printer.line(`${counted(rows.length - shown.length, 'other')} had no down time.`, 'dim');
  },
  summary(rows, asked) {
    const { currency } = asked;
    const totals = claimTotals(rows);
    const amount = (value: number | null) => money(value, currency, 2) ?? 'not known';
    const healthyPrice = money(totals.pricePerHealthyGpuHour, currency);
    return [
      `The bill is ${amount(totals.bill)}, and the value of the time lost ${amount(totals.lostValue)}.`,
      contractOf(asked).sla ? `The credit due is ${amount(totals.credit)}.` : null,
      healthyPrice && `A GPU-hour that worked cost ${healthyPrice}.`,
      ...totals.marketPrices.map(
        ({ gpu, price }) => `On demand, ${gpu} usually cost ${money(price, currency)} in that month.`,
      ),
      totals.marketCaveat,
      totals.unobservedHours
        ? `${decimal(totals.unobservedHours, 1)} replica-hours were not observed, and are not claimed.`
        : null,
    ];
  },
  remarks: (rows, asked) => [
    heldWindow(contractOf(asked), asked.window).endsNow
      ? 'The month is not over, so these figures are provisional.'
      : null,
    ...claimCaveats(rows),
    rows.some(({ bill, lost_value }) => bill === null || lost_value === null)
      ? 'Some replicas have no number of GPUs, so their sums are not known. Set gpus_per_replica, or import gpu_count.'
      : null,
  ],
  whyEmpty(asked) {
    const { since, until } = heldWindow(contractOf(asked), asked.window);
    if (since >= until) return `The contract does not hold at any time from ${windowText(asked.window)}.`;
    return `The ledger has nothing that was rented under this contract from ${windowText(asked.window)}.`;
  },
});
