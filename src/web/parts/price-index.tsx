/** The market's price of some GPU models over time. */
import type { Child } from 'hono/jsx';
import { SECOND_MS } from '../../model/duration.ts';
import { counted, money, windowText } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { type IndexRow, indexSeries, latestOfEach, whyIndexIsUnconverted } from '../../questions/declared/index.ts';
import { Lines } from '../charts/lines.tsx';
import type { PriceIndex } from '../data/price-index.ts';
import { idOf, useClock, useView, useWindow, ViewContext } from '../view.ts';
import { Credits, Fold, Legend, Section } from './boxes.tsx';
import { GpuLink } from './links.tsx';
import { valuesOf } from './prices.tsx';
import { QuestionTable } from './question-table.tsx';

const hasPrice = (row: IndexRow) => row.median_price !== null;

function IndexCard({ series, stepMs }: { series: IndexRow[]; stepMs: number }) {
  const clock = useClock();
  const [latest] = latestOfEach(series);
  if (!latest) return null;
  const { gpu_model, segment, currency } = latest;
  const format = (price: number | null) => money(price, currency);
  const counts = valuesOf(series, (row) => row.provider_count || null);
  const facts = [
    counted(latest.provider_count, 'provider'),
    hasPrice(latest) && `quartiles ${format(latest.low_price)} and ${format(latest.high_price)}`,
    latest !== series.at(-1) && `as of ${clock(latest.time)}`,
  ];
  return (
    <article id={idOf('index', gpu_model, segment, currency)} class="card gpu">
      <header class="lead">
        <h3>
          <GpuLink gpu={gpu_model} />, {segment}
        </h3>
        <b class={hasPrice(latest) ? undefined : 'absent'}>{format(latest.median_price) ?? 'too few providers'}</b>
      </header>
      <p class="note">{facts.filter(Boolean).join(', ')}</p>
      <Lines
        label={`The index of ${gpu_model}, ${segment}`}
        measure={`Price per GPU-hour over providers, in ${currency}`}
        stepMs={stepMs}
        lines={[
          { name: 'median', tone: 'index', values: valuesOf(series, (row) => row.median_price) },
          { name: 'low quartile', tone: 'other', values: valuesOf(series, (row) => row.low_price) },
          { name: 'high quartile', tone: 'other', values: valuesOf(series, (row) => row.high_price) },
        ]}
        whyNone={(timeMs) => (counts.has(timeMs) ? 'fewer than three providers' : null)}
        format={format}
      />
    </article>
  );
}

/** Returns the series that get a chart, in the order of the models. With several models, each has room for only one. */
export function chartedSeries({ models, rows }: Pick<PriceIndex, 'models' | 'rows'>): IndexRow[][] {
  const byModel = groupBy(rows, ({ gpu_model }) => gpu_model);
  return models.flatMap((model) => {
    const priced = indexSeries(byModel.get(model) ?? []).filter((series) => series.some(hasPrice));
    const isNeocloud = (series: IndexRow[]) => Number(series[0]?.segment === 'neocloud');
    return priced.sort((a, b) => isNeocloud(b) - isNeocloud(a)).slice(0, models.length > 1 ? 1 : undefined);
  });
}

/** The index has a start of its own, which its charts must follow. */
function InScopeOf({ priceIndex, children }: { priceIndex: PriceIndex; children: Child }) {
  const view = useView();
  const window = { ...view.frame.window, since: priceIndex.since };
  return <ViewContext value={{ ...view, frame: { ...view.frame, window } }}>{children}</ViewContext>;
}

export function IndexSection({ priceIndex }: { priceIndex: PriceIndex | null }) {
  const { currency } = useView().frame;
  const window = useWindow();
  if (!priceIndex?.rows.length) return null;
  const { rows, since, step_seconds, credits } = priceIndex;
  const stepMs = step_seconds * SECOND_MS;
  const charted = chartedSeries(priceIndex);
  const note = [
    `The median over providers of their best prices per GPU-hour, from ${windowText({ ...window, since })}.`,
    charted.length === 0 && 'It takes three providers, and there are fewer.',
    whyIndexIsUnconverted(rows, currency),
  ];
  return (
    <Section id="index" title="The market's price" note={note.filter(Boolean).join(' ')}>
      <InScopeOf priceIndex={priceIndex}>
        {charted.length > 0 && (
          <>
            <Legend
              entries={[
                ['index', 'median'],
                ['other', 'quartiles'],
                ['unknown', 'no price'],
              ]}
            />
            <div class="tiles">
              {charted.map((series) => (
                <IndexCard series={series} stepMs={stepMs} />
              ))}
            </div>
          </>
        )}
        <Fold id="index-figures" summary="The latest figures, for neoclouds and for hyperscalers">
          <QuestionTable of={priceIndex.latest} noun="index figures" />
        </Fold>
      </InScopeOf>
      <Credits of={credits} />
    </Section>
  );
}
