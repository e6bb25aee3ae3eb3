/** Some GPU models side by side, in one chart and one table. */
import { min } from 'd3-array';
import type { Child } from 'hono/jsx';
import { SECOND_MS } from '../../model/duration.ts';
import { money } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { isListMarket } from '../../model/offer.ts';
import type { ModelRow } from '../../questions/declared/models.ts';
import { type Line, LineLegend, Lines, toneOfLine } from '../charts/lines.tsx';
import type { Comparison } from '../data/models.ts';
import { MOST_COLOURED_LINES } from '../limits.ts';
import { useView } from '../view.ts';
import { Card, Empty, Section, Swatch } from './boxes.tsx';
import { GpuLink, ViewLink } from './links.tsx';
import { chartedSeries } from './price-index.tsx';
import { valuesOf, whyNoPrice } from './prices.tsx';
import { QuestionTable } from './question-table.tsx';

const MEASURES = { index: 'The index', lowest: 'The lowest price' };

function indexLine({ gpu_model }: ModelRow, { index }: Comparison, currency: string): Omit<Line, 'tone'> {
  const [series = []] = chartedSeries({ models: [gpu_model], rows: index.filter((row) => row.currency === currency) });
  const name = series[0]?.segment === 'hyperscaler' ? `${gpu_model} (hyperscalers)` : gpu_model;
  return { name, values: valuesOf(series, (row) => row.median_price) };
}

/** As in the table, list prices count only for a model that has had no others. */
function lowestLine(
  { gpu_model, labels }: ModelRow,
  { price_history }: Comparison,
  currency: string,
): Omit<Line, 'tone'> {
  const priced = price_history.filter(
    (row) => labels.includes(row.gpu) && row.currency === currency && row.min_price_per_gpu_hour !== null,
  );
  const offered = priced.filter(({ market }) => !isListMarket(market));
  const isListed = offered.length === 0 && priced.length > 0;
  const buckets = groupBy(isListed ? priced : offered, ({ time }) => +time);
  const lowest = [...buckets].map(([timeMs, own]): [number, number] => [
    timeMs,
    Number(min(own, (row) => row.min_price_per_gpu_hour)),
  ]);
  return { name: isListed ? `${gpu_model} (list)` : gpu_model, values: new Map(lowest) };
}

export function Compared(comparison: Comparison) {
  const { frame, place } = useView();
  const { currency } = frame;
  // The colours must not change with the order of the table.
  const models = comparison.models.rows.toSorted((a, b) => a.gpu_model.localeCompare(b.gpu_model, 'en'));
  const linesBy = (lineOf: typeof indexLine) =>
    models.map((model, index) => ({ ...lineOf(model, comparison, currency), tone: toneOfLine(index) }));
  const indexLines = linesBy(indexLine);
  const measure = place?.choices.measure ?? (indexLines.every(({ values }) => values.size > 0) ? 'index' : 'lowest');
  const lines = measure === 'index' ? indexLines : linesBy(lowestLine);
  const lacking = lines.filter(({ values }) => values.size === 0).map(({ name }) => name);

  const withSwatch = (row: ModelRow): Child => (
    <>
      <Swatch tone={toneOfLine(models.indexOf(row))} />
      <GpuLink gpu={row.gpu_model} />
    </>
  );
  const notes = [
    measure === 'index'
      ? 'The index is the median over three or more providers.'
      : 'It is the lowest in each step, of any label.',
    lacking.length > 0 && `There is none for ${lacking.join(', ')}.`,
  ];
  return (
    <Section
      id="comparison"
      title="Compared"
      note={
        Number(place?.choices.compare.length) > MOST_COLOURED_LINES && `The first ${MOST_COLOURED_LINES} are compared.`
      }
    >
      {models.length === 0 ? (
        <Empty>None of the chosen models matches the filters.</Empty>
      ) : (
        <Card>
          <nav class="choices" aria-label="What the chart shows">
            {Object.entries(MEASURES).map(([name, text]) => (
              <ViewLink set={{ measure: name }} isCurrent={name === measure}>
                {text}
              </ViewLink>
            ))}
          </nav>
          <p class="note">{notes.filter(Boolean).join(' ')}</p>
          <Lines
            label="The compared models' prices"
            legend={<LineLegend lines={lines} />}
            measure={`${MEASURES[measure]} per GPU-hour, in ${currency}`}
            stepMs={comparison.step_seconds * SECOND_MS}
            lines={lines}
            whyNone={measure === 'index' ? () => null : whyNoPrice(comparison.price_history)}
            format={(price) => money(price, currency)}
            isLarge
          />
          <QuestionTable of={comparison.models} noun="compared models" cells={{ model: withSwatch }} />
        </Card>
      )}
      <p>
        <ViewLink set={{ compare: null, measure: null }}>Stop comparing</ViewLink>
      </p>
    </Section>
  );
}
