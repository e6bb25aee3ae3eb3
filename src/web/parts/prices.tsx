/** The market at a glance, and the words for a price wherever one is shown. */
import type { Child } from 'hono/jsx';
import { counted, money, signedPercent } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { isListMarket } from '../../model/offer.ts';
import {
  marketName,
  type PriceRow,
  termText,
  usualPeriodText,
  whyNoBestPrice,
  whyNoUsualPrice,
  whyUnconverted,
} from '../../queries/prices.ts';
import { differenceStyle } from '../../questions/declared/prices.ts';
import { type Line, Lines } from '../charts/lines.tsx';
import type { Market } from '../data/market.ts';
import { hasPast, type Series } from '../data/series.ts';
import { idOf, useEnding, useView, useWindow } from '../view.ts';
import { Badge, Credits, Empty, Legend, Section } from './boxes.tsx';
import { GpuLink } from './links.tsx';
import { TONES } from './question-table.tsx';

/** Gives the best price in the currency in which it was ranked. A series that has never had a price still has its stock to tell. */
export function priceText({ prices: [best], stock }: Series): string {
  if (best) return money(best.best_price, best.ranked_currency) ?? whyNoBestPrice(best);
  return stock?.in_stock ? 'no price' : stock?.in_stock === false ? 'sold out' : 'unknown';
}

/** Says what one would have to rent for the best price, and from whom. */
export function rentalText(row: PriceRow | undefined): string | null {
  if (!row || row.best_price === null || row.gpu_count === null) return null;
  const { provider, source, currency } = row;
  return [
    isListMarket(row.market) ? 'A list price, with no word on stock: ' : '',
    `${counted(row.gpu_count, 'GPU')} for ${money(row.price_per_hour, currency)} an hour`,
    row.extras_per_hour ? ` plus ${money(row.extras_per_hour, currency)} of extras` : '',
    termText(row) ? `, prepaid for ${termText(row)},` : '',
    ` from ${provider ?? source}`,
    provider && provider !== source ? ` through ${source}` : '',
  ].join('');
}

export function againstUsual({ prices: [best] }: Series) {
  if (!best || best.percent_above_usual === null) return null;
  const style = differenceStyle(best);
  return <Badge tone={(style && TONES[style]) ?? 'plain'}>{signedPercent(best.percent_above_usual)}</Badge>;
}

export const usualText = ({ usual }: Series): string | null => usual && money(usual.price, usual.currency);

/** A price that lacks a source may not be the best, whether the window ends now or long ago. */
export function MissingSources({ rows }: { rows: Pick<PriceRow, 'missing_sources'>[] }) {
  const names = new Set(rows.flatMap((row) => row.missing_sources ?? []));
  const ending = useEnding();
  if (names.size === 0) return null;
  return (
    <p class="notice tone-degraded">
      The prices {ending} lack the offers of these stale sources: {[...names].join(', ')}.
    </p>
  );
}

/** Tells a bucket in which nothing was in stock from one that was not observed. */
export function whyNoPrice(buckets: { time: Date; observed_hours: number }[]): (timeMs: number) => string | null {
  const observed = new Set(buckets.flatMap(({ time, observed_hours }) => (observed_hours > 0 ? +time : [])));
  return (timeMs) => (observed.has(timeMs) ? 'none in stock' : null);
}

export const priceMeasure = (currency: string): string => `Mean best price per GPU-hour, in ${currency}`;

export const valuesOf = <Row extends { time: Date }>(rows: Row[], read: (row: Row) => number | null): Line['values'] =>
  new Map(rows.flatMap((row) => (read(row) === null ? [] : [[+row.time, Number(read(row))]])));

/** List prices are far above the others and would flatten their lines, so they are drawn only if they are all the past there is. */
function chartedSeries(series: Series[]): Series[] {
  const offered = series.filter(({ market }) => !isListMarket(market));
  const needsList = offered.length === 0 || (!offered.some(hasPast) && series.some(hasPast));
  return needsList ? series : offered;
}

function GpuCard({ series, market }: { series: Series[]; market: Market }) {
  const charted = chartedSeries(series);
  const [lead] = charted;
  const asked = useView().frame.currency;
  if (!lead) return null;
  const [best] = lead.prices;
  const currency = best?.ranked_currency ?? asked;
  const buckets = market.price_history.filter((row) => row.gpu === lead.gpu && row.currency === currency);
  const lines = charted.map(({ market }) => ({
    name: marketName(market),
    tone: market,
    values: valuesOf(
      buckets.filter((row) => row.market === market),
      (row) => row.price,
    ),
  }));
  return (
    <article id={idOf('gpu', lead.gpu)} class="card gpu">
      <header class="lead">
        <h3>
          <GpuLink gpu={lead.gpu} />
        </h3>
        <b class={best?.best_price ? undefined : 'absent'}>{priceText(lead)}</b>
      </header>
      <p class="note lead">
        <span>
          {[marketName(lead.market), usualText(lead) && `usually ${usualText(lead)}`].filter(Boolean).join(', ')}
        </span>
        {againstUsual(lead)}
      </p>
      <p class="note">{rentalText(best)}</p>
      <Lines
        label={`The best price of ${lead.gpu}`}
        measure={priceMeasure(currency)}
        stepMs={1000 * market.step_seconds}
        lines={lines}
        whyNone={whyNoPrice(buckets)}
        format={(price) => money(price, currency)}
      />
    </article>
  );
}

export function MarketAtAGlance({ market, children }: { market: Market; children?: Child }) {
  const { currency } = useView().frame;
  const byGpu = groupBy(market.series, ({ gpu }) => gpu);
  const drawn = new Set(
    market.featured.flatMap((gpu) => chartedSeries(byGpu.get(gpu) ?? [])).map((each) => each.market),
  );
  if (byGpu.size === 0) {
    return (
      <Section id="prices" title="GPUs">
        <Empty>No GPU that matches was observed in this window.</Empty>
      </Section>
    );
  }
  const note = [
    `The best price per GPU-hour ${useEnding()}, and over time.`,
    usualPeriodText(useWindow()),
    byGpu.size > market.featured.length &&
      `The ${market.featured.length} most expensive of ${byGpu.size} GPUs have charts.`,
    whyNoUsualPrice(market.prices),
    whyUnconverted(market.prices, currency),
  ];
  return (
    <Section id="prices" title="GPUs" note={note.filter(Boolean).join(' ')}>
      <MissingSources rows={market.series.flatMap(({ prices }) => prices)} />
      <Legend
        entries={[...[...drawn].map((each): [string, string] => [each, marketName(each)]), ['unknown', 'not observed']]}
      />
      <div class="tiles">
        {market.featured.map((gpu) => (
          <GpuCard series={byGpu.get(gpu) ?? []} market={market} />
        ))}
      </div>
      {children}
      <Credits of={market.credits} />
    </Section>
  );
}
