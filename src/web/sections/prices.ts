import { clockTime, money, signedPercent } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { MARKETS } from '../../model/offer.ts';
import { priceBuckets, type Question, stepMsFor } from '../../queries/charts.ts';
import { bestPriceText, extrasText, type PriceRow, placeOf, termText, whyNoUsualPrice } from '../../queries/prices.ts';
import type { LineChart, Period } from '../chart.ts';
import { type Html, html } from '../html.ts';
import { badge, chart, empty, folded, legend, marketName, overTime, table } from '../parts.ts';

const NOTABLE_PERCENT = 5;

/** `rows` has every series, and `featured` the GPUs that get a chart. */
export async function pricesSection(question: Question, rows: PriceRow[], featured: string[]): Promise<Html> {
  if (rows.length === 0) return empty('No offer that matches was seen in stock in this window.');
  const buckets = await priceBuckets({ ...question, filters: { ...question.filters, gpus: featured } });
  const stepMs = stepMsFor(question.window);
  const inOrder = featured.flatMap((gpu) =>
    MARKETS.flatMap((market) => rows.filter((row) => row.gpu === gpu && row.market === market)),
  );

  const cards = [...groupBy(inOrder, (row) => `${row.gpu} ${row.currency}`).values()].map((series) => {
    const [lead] = series;
    if (!lead) return null;
    const bucketsOf = (row: PriceRow) =>
      buckets.filter((each) => each.gpu === row.gpu && each.market === row.market && each.currency === row.currency);
    const spec: LineChart = {
      kind: 'lines',
      ...overTime(question.window),
      currency: lead.currency,
      lines: series.map((row) => ({
        name: marketName(row.market),
        points: bucketsOf(row).map(({ time, price }) => [+time, price]),
      })),
      unknown: bucketsOf(lead).flatMap(({ time, observed_hours }): Period[] =>
        observed_hours > 0 ? [] : [[+time, +time + stepMs]],
      ),
    };
    return html`<article class="card">
      <header class="lead"><h3>${lead.gpu}</h3><b class="${lead.best_price === null && 'absent'}">${bestPriceText(lead)}</b></header>
      <p class="note lead"><span>${aboutPrice(lead)}</span>${difference(lead)}</p>
      ${chart(spec, `The best price of ${lead.gpu} over time`)}
    </article>`;
  });

  const { endsNow, until, timeZone } = question.window;
  const markets = MARKETS.filter((market) => inOrder.some((row) => row.market === market)).map(marketName);
  return html`
    <p class="note lead wraps">
      <span>The best price per GPU-hour, ${endsNow ? 'now' : `at ${clockTime(until, timeZone)}`} and over time. A line breaks while nothing is in stock. ${whyNoUsualPrice(rows)}</span>
      ${legend(...markets.map((name): [string, string] => [name, name]), ['unknown', 'not observed'])}
    </p>
    <div class="tiles">${cards}</div>
    ${folded(
      'The cheapest offer of every GPU',
      table(rows, [
        ['GPU', (row) => row.gpu],
        ['Market', (row) => marketName(row.market)],
        ['Best', bestPriceText, 'number'],
        ['Extras', extrasText, 'number'],
        ['Against usual', difference, 'number'],
        ['Usual', (row) => money(row.usual_price, row.currency), 'number'],
        ['Lowest', (row) => money(row.min_price, row.currency), 'number'],
        ['GPUs', (row) => row.gpu_count, 'number'],
        ['Term', termText, 'number'],
        ['Provider', (row) => row.provider],
        ['Source', (row) => row.source],
        ['Where', placeOf],
      ]),
    )}`;
}

function aboutPrice(row: PriceRow): string {
  const [extras, usual] = [extrasText(row), money(row.usual_price, row.currency)];
  return [marketName(row.market), extras && `${extras} of extras`, usual && `usually ${usual}`]
    .filter(Boolean)
    .join(', ');
}

function difference({ percent_above_usual: percent }: PriceRow): Html | null {
  if (percent === null) return null;
  return badge(Math.abs(percent) < NOTABLE_PERCENT ? 'plain' : percent < 0 ? 'up' : 'down', signedPercent(percent));
}
