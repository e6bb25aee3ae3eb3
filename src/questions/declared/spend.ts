import { decimal, money, windowText } from '../../model/format.ts';
import { clusterName } from '../../queries/clusters.ts';
import { contractsJson, whyStoredDiffer } from '../../queries/contracts.ts';
import { type SpendRow, spendCaveats } from '../../queries/spend.ts';
import { choiceFlag } from '../flags.ts';
import { alphabetical, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

const lacksCost = (row: SpendRow): boolean =>
  row.unpriced_gpu_hours + row.uncounted_hours + row.stopped_gpu_hours + row.unrecorded_hours > 0 ||
  row.unconverted_currencies.length > 0;

/** Marks a sum that leaves something out. */
const atLeast = (amount: string | null, isPartial: boolean) => amount && (isPartial ? `≥ ${amount}` : amount);

export const spend = defineQuestion({
  name: 'spend',
  description: 'what was paid for GPUs, and how much of that was down or idle',
  about: 'clusters',
  from: 'spend',
  showsIndex: true,
  flags: {
    per: choiceFlag(
      ['provider', 'contract', 'cluster', 'replica', 'gpu', 'month', 'day', 'all'],
      'grouping',
      'what each row is',
    ),
  },
  arguments: ({ settings }) => ({ contracts: contractsJson(settings.contracts) }),
  orders: {
    name: alphabetical('name'),
    cluster: alphabetical('cluster'),
    source: alphabetical('source'),
    hours: descending('gpu_hours'),
    cost: descending('cost'),
    down: descending('down_cost'),
    idle: descending('idle_cost'),
    price: descending('price_per_gpu_hour'),
    used_price: descending('price_per_used_gpu_hour'),
    index: descending('index_price_per_gpu_hour'),
    unpriced: descending('unpriced_gpu_hours'),
  },
  title: ({ window }) => `Spend from ${windowText(window)}`,
  columns: ({ currency, options: { per }, namesakes }) => ({
    name: {
      header: per === 'all' ? 'Of' : per,
      cell: (row) => (per === 'cluster' ? clusterName(row, namesakes) : row.name),
      isProse: true,
    },
    cluster: { header: 'Cluster', cell: (row) => (per === 'replica' ? clusterName(row, namesakes) : null), spare: 3 },
    source: { header: 'Source', cell: (row) => row.source, spare: 5 },
    hours: {
      header: 'GPU-h',
      cell: (row) => atLeast(decimal(row.gpu_hours, 1), row.uncounted_hours > 0),
      isNumber: true,
    },
    cost: {
      header: 'Cost',
      cell: (row) => atLeast(money(row.cost, currency, 2), lacksCost(row)),
      isNumber: true,
      style: () => 'bold',
    },
    down: {
      header: 'Down',
      cell: (row) => atLeast(money(row.down_cost, currency, 2), lacksCost(row) || !row.reports_faults),
      isNumber: true,
    },
    idle: {
      header: 'Idle',
      cell: (row) => atLeast(money(row.idle_cost, currency, 2), lacksCost(row) || row.unknown_use_gpu_hours > 0),
      isNumber: true,
    },
    price: { header: 'Per GPU-h', cell: (row) => money(row.price_per_gpu_hour, currency), isNumber: true, spare: 4 },
    used_price: {
      header: 'Per used GPU-h',
      cell: (row) => money(row.price_per_used_gpu_hour, currency),
      isNumber: true,
      spare: 0,
    },
    index: { header: 'Index', cell: (row) => money(row.index_price_per_gpu_hour, currency), isNumber: true, spare: 2 },
    unpriced: {
      header: 'Unpriced GPU-h',
      cell: (row) => decimal(row.unpriced_gpu_hours || null, 1),
      isNumber: true,
      spare: 1,
    },
  }),
  remarks: async (rows, { db, currency, settings }) => [
    ...spendCaveats(rows, currency),
    await whyStoredDiffer(db, settings.contracts),
  ],
  whyEmpty: ({ window }) => `The ledger has nothing that was rented from ${windowText(window)}.`,
});
