import { sql } from 'drizzle-orm';
import { ago, clockTime, counted, hours, percent, threeHours, windowText } from '../../model/format.ts';
import { GPU_ARGUMENT } from '../flags.ts';
import { alphabetical, ascending, descending } from '../orders.ts';
import { defineQuestion } from '../question.ts';

export const stock = defineQuestion({
  name: 'stock',
  description: 'what is in stock, how often, for how long, and at which hours',
  about: 'offers',
  from: 'stock_summary',
  argument: GPU_ARGUMENT,
  where: () => sql`observed_hours > 0 or in_stock`,
  orders: {
    gpu: alphabetical('gpu'),
    market: alphabetical('market'),
    now: descending('offers'),
    last_seen: descending('last_seen_at'),
    in_stock: descending('in_stock_ratio'),
    lasts: descending('median_window_hours'),
    best_hours: ascending('best_hours_start'),
    observed: descending('observed_hours'),
    sell_outs: descending('sell_outs'),
  },
  title: ({ window }) => `Stock from ${windowText(window)}`,
  columns: ({ window: { endsNow, timeZone } }) => ({
    gpu: { header: 'GPU', cell: (row) => row.gpu },
    market: { header: 'Market', cell: (row) => row.market },
    now: {
      header: endsNow ? 'Now' : 'At end',
      cell: ({ in_stock, offers }) =>
        in_stock ? counted(offers ?? 0, 'offer') : in_stock === null ? 'unknown' : 'sold out',
      style: (row) => (row.in_stock ? 'green' : 'yellow'),
    },
    last_seen: {
      header: 'Last seen',
      cell: (row) => (row.in_stock ? '' : endsNow ? ago(row.last_seen_at) : clockTime(row.last_seen_at, timeZone)),
      isNumber: true,
      spare: 1,
    },
    in_stock: { header: 'In stock', cell: (row) => percent(row.in_stock_ratio), isNumber: true },
    lasts: { header: 'Lasts', cell: (row) => hours(row.median_window_hours), isNumber: true },
    best_hours: {
      header: 'Best hours',
      cell: ({ best_hours_start: start, best_hours_ratio: ratio }) =>
        start === null ? null : `${threeHours(start)} ${percent(ratio)?.padStart(4)}`,
    },
    observed: { header: 'Observed', cell: (row) => hours(row.observed_hours), isNumber: true, spare: 2 },
    sell_outs: { header: 'Sell-outs', cell: (row) => String(row.sell_outs), isNumber: true, spare: 3 },
  }),
  whyEmpty: ({ window }) =>
    `Nothing that matches was observed from ${windowText(window)}. A list price says nothing of stock.`,
});
