import { clockTime, counted, hours, percent, threeHours } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { type Question, stepMsFor, stockBuckets, stockByHourOfDay } from '../../queries/charts.ts';
import { type StockRow, stock } from '../../queries/stock.ts';
import type { Band, BandChart, GridChart } from '../chart.ts';
import { type Html, html } from '../html.ts';
import { badge, card, chart, empty, folded, legend, marketName, overTime, seriesName, table } from '../parts.ts';

const HOURS = Array.from({ length: 24 }, (_, hour) => String(hour).padStart(2, '0'));

export async function stockSection(question: Question, featured: string[]): Promise<Html> {
  const { db, window, filters } = question;
  const rows = await stock(db, window, filters);
  if (rows.length === 0) return empty('No offer that matches was observed in this window.');

  const gpus = featured.length > 0 ? featured : [...new Set(rows.map(({ gpu }) => gpu))];
  const narrowed = { ...question, filters: { ...filters, gpus } };
  const [buckets, byHour] = [
    groupBy(await stockBuckets(narrowed), seriesName),
    groupBy(await stockByHourOfDay(narrowed), seriesName),
  ];
  const names = gpus.flatMap((gpu) => rows.filter((row) => row.gpu === gpu).map(seriesName));

  const stepMs = stepMsFor(window);
  const bandOf = ({ time, in_stock_ratio: ratio }: { time: Date; in_stock_ratio: number | null }): Band[] =>
    ratio === null
      ? []
      : [[+time, +time + stepMs, ratio, ratio === 0 ? 'sold out' : `in stock ${percent(ratio)} of the time`]];
  const timeline: BandChart = {
    kind: 'bands',
    ...overTime(window),
    rows: names.map((name) => ({ name, bands: buckets.get(name)?.flatMap(bandOf) ?? [] })),
  };
  const rhythm: GridChart = {
    kind: 'grid',
    columns: HOURS,
    rows: names.map((name) => ({ name, shares: byHour.get(name)?.map((hour) => hour.in_stock_ratio) ?? [] })),
  };
  const key = legend(['full', 'in stock'], ['none', 'sold out'], ['unknown', 'not observed']);

  return html`
    <div class="pair">
      ${card('Over time', key, chart(timeline, 'When each GPU was in stock'))}
      ${card('By hour of the day', `The share of time in stock, in ${window.timeZone}.`, chart(rhythm, 'Stock by hour of the day'))}
    </div>
    ${folded(
      'How often, for how long, and at which hours',
      table(rows, [
        ['GPU', (row) => row.gpu],
        ['Market', (row) => marketName(row.market)],
        [window.endsNow ? 'Now' : 'At the end', presence],
        ['Last seen', (row) => (row.in_stock ? '' : clockTime(row.last_seen_at, window.timeZone))],
        ['In stock', (row) => percent(row.in_stock_ratio), 'number'],
        ['Sell-outs', (row) => row.sell_outs, 'number'],
        ['Usually lasts', (row) => hours(row.median_window_hours), 'number'],
        ['Best hours', (row) => (row.best_hours_start === null ? null : threeHours(row.best_hours_start)), 'number'],
      ]),
    )}`;
}

function presence({ in_stock, offers }: StockRow): Html {
  if (in_stock === null) return badge('plain', 'unknown');
  return in_stock ? badge('up', counted(offers ?? 0, 'offer')) : badge('degraded', 'sold out');
}
