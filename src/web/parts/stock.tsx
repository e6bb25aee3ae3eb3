/** When GPUs were in stock: over the window, and by the hour of the day. */
import { percent } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { marketName } from '../../queries/prices.ts';
import type { Row } from '../../queries/select.ts';
import { type Strip, Strips, toneOfShare } from '../charts/strips.tsx';
import type { Band } from '../charts/timeline.ts';
import type { Stock, StockListing } from '../data/market.ts';
import type { Series } from '../data/series.ts';
import { useView } from '../view.ts';
import { Card, Legend } from './boxes.tsx';
import { GpuLink } from './links.tsx';
import { QuestionTable } from './question-table.tsx';

const MEASURE = 'Share of the observed time in stock';
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

const bandOf = (from: number, to: number, share: number): Band => ({
  from,
  to,
  tone: toneOfShare(share),
  text: share === 0 ? 'sold out' : `in stock ${percent(share)} of the time`,
});

/** Takes rows of any weekdays, and gives one band for each hour of the day. */
function hourBands(rows: Row<'stock_by_hour'>[]): Band[] {
  return [...groupBy(rows, ({ hour }) => hour)].flatMap(([hour, own]): Band[] => {
    const observed = own.reduce((sum, row) => sum + row.observed_hours, 0);
    const inStock = own.reduce((sum, row) => sum + (row.in_stock_ratio ?? 0) * row.observed_hours, 0);
    return observed > 0 ? [bandOf(hour, hour + 1, inStock / observed)] : [];
  });
}

type Named = { gpu: string; market: string };

/** With `weekOf`, the hours are those of that one series on each weekday. Otherwise each series has one row of them. */
export function StockCharts({ series, stock, weekOf }: { series: Series[]; stock: Stock; weekOf?: Named }) {
  const { time_zone } = useView().frame.window;
  const stepMs = 1000 * stock.step_seconds;
  const nameOf = ({ gpu, market }: Named) => (weekOf ? marketName(market) : `${gpu} ${marketName(market)}`);
  const names = series.filter((each) => each.stock).map(nameOf);
  const history = groupBy(stock.history, nameOf);
  const byHour = groupBy(stock.by_hour, nameOf);

  const overTime = names.map(
    (name): Strip => ({
      name,
      bands: (history.get(name) ?? []).flatMap(({ time, in_stock_ratio: share }): Band[] =>
        share === null ? [] : [bandOf(+time, +time + stepMs, share)],
      ),
    }),
  );
  const week = weekOf && byHour.get(nameOf(weekOf));
  const byClock = week
    ? WEEKDAYS.map((name, index) => ({ name, bands: hourBands(week.filter((row) => row.iso_weekday === index + 1)) }))
    : names.map((name) => ({ name, bands: hourBands(byHour.get(name) ?? []) }));

  const key = (
    <Legend
      entries={[
        [toneOfShare(1), 'in stock'],
        [toneOfShare(0), 'sold out'],
        ['unknown', 'not observed'],
      ]}
    />
  );
  return (
    <div class="pair">
      <Card title="Over time" note={key}>
        <Strips label="Stock over time" measure={MEASURE} strips={overTime} />
      </Card>
      <Card
        title={week ? `By hour of the week, ${nameOf(weekOf)}` : 'By hour of the day'}
        note={`On the clock of ${time_zone}.`}
      >
        <Strips label="Stock by hour" measure={MEASURE} strips={byClock} isClock />
      </Card>
    </div>
  );
}

export const StockTable = ({ of }: { of: StockListing }) => (
  <QuestionTable
    of={of}
    noun="stock figures"
    cells={{ gpu: ({ gpu, market }) => <GpuLink gpu={gpu} market={market} /> }}
  />
);
