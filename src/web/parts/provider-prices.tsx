/** A GPU's prices over time in one market: a line for each provider of one label, or for each of several labels. */
import { SECOND_MS } from '../../model/duration.ts';
import { money } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { whyNoUsualPrice } from '../../queries/prices.ts';
import type { Row } from '../../queries/select.ts';
import { type Line, LineLegend, Lines, toneOfLine } from '../charts/lines.tsx';
import type { Gpu } from '../data/gpu.ts';
import { idOf } from '../view.ts';
import { Card, Empty, Swatch } from './boxes.tsx';
import { labelColumn } from './buying.tsx';
import { priceMeasure, valuesOf, whyNoPrice } from './prices.tsx';
import { QuestionTable } from './question-table.tsx';

type Provider = Row<'provider_summary'>;

const nameOf = (provider: string | null) => provider ?? 'not named';

/** Colours go by the usual price, so that they stay put from one refresh to the next. */
function providerTones(gpu: Gpu): Map<string, string> {
  const usual = (row: Provider) => row.usual_price ?? row.ranked_price ?? Infinity;
  const cheapestFirst = gpu.providers.rows.toSorted((a, b) => usual(a) - usual(b));
  const names = new Set(cheapestFirst.map(({ provider }) => nameOf(provider)));
  return new Map([...names].map((name, index) => [name, toneOfLine(index)]));
}

function providerLines(buckets: Row<'median_history'>[], tones: Map<string, string>): Line[] {
  const points = buckets.flatMap(({ time, provider_names, provider_prices }) =>
    provider_names.map((provider, index) => ({ time, name: nameOf(provider), price: provider_prices[index] ?? null })),
  );
  const byProvider = groupBy(points, ({ name }) => name);
  const lines = [...tones].map(([name, tone]) => ({
    name,
    tone,
    values: valuesOf(byProvider.get(name) ?? [], (row) => row.price),
  }));
  return [{ name: 'median', tone: 'median', values: valuesOf(buckets, (row) => row.median_price) }, ...lines];
}

function labelLines(buckets: Gpu['price_history'], labels: string[]): Line[] {
  const byLabel = groupBy(buckets, ({ gpu }) => gpu);
  return labels.map((name, index) => ({
    name,
    tone: toneOfLine(index),
    values: valuesOf(byLabel.get(name) ?? [], (row) => row.price),
  }));
}

/** Returns the lines of each currency. There are several only where some prices cannot be converted. */
function linesByCurrency(gpu: Gpu, tones: Map<string, string>): [currency: string, lines: Line[]][] {
  if (gpu.shown_labels.length > 1)
    return [...groupBy(gpu.price_history, (row) => row.currency)].map(([currency, own]) => [
      currency,
      labelLines(own, gpu.model_labels),
    ]);
  return [...groupBy(gpu.median_history, (row) => row.ranked_currency)].map(([currency, own]) => [
    currency,
    providerLines(own, tones),
  ]);
}

export function ProviderPrices({ gpu }: { gpu: Gpu }) {
  const tones = providerTones(gpu);
  const each = gpu.shown_labels.length > 1 ? 'label' : 'provider';
  const charts = linesByCurrency(gpu, tones).map(([currency, all]) => {
    const lines = all.filter(({ values }) => values.size > 0);
    return (
      <Card id={idOf('chart', currency)} title={`Each ${each}'s best price per GPU-hour, in ${currency}`}>
        <Lines
          label={`The price of ${gpu.gpu} for each ${each}, in ${currency}`}
          legend={<LineLegend lines={lines} />}
          measure={priceMeasure(currency)}
          stepMs={gpu.step_seconds * SECOND_MS}
          lines={lines}
          whyNone={whyNoPrice(gpu.price_history)}
          format={(price) => money(price, currency)}
          isLarge
        />
      </Card>
    );
  });
  const withSwatch = ({ provider }: Provider) => (
    <>
      {each === 'provider' && <Swatch tone={tones.get(nameOf(provider)) ?? 'other'} />}
      {nameOf(provider)}
    </>
  );
  return (
    <>
      {charts.length > 0 ? charts : <Empty>It has had no price in this market.</Empty>}
      {gpu.providers.total > 0 && (
        <Card id="providers" title="Providers compared" note={whyNoUsualPrice(gpu.providers.rows)}>
          <QuestionTable
            of={gpu.providers}
            limit={12}
            which="cheapest"
            show={[
              'provider',
              ...labelColumn(gpu),
              'best',
              'against_median',
              'extras',
              'gpus',
              'term',
              'usual',
              'in_stock',
              'source',
            ]}
            cells={{ provider: withSwatch }}
          />
        </Card>
      )}
    </>
  );
}
