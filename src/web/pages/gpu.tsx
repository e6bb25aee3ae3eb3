import { SECOND_MS } from '../../model/duration.ts';
import { money } from '../../model/format.ts';
import { groupBy } from '../../model/groups.ts';
import { usualPeriodText, whyNoUsualPrice, whyUnconverted } from '../../queries/prices.ts';
import type { Row } from '../../queries/select.ts';
import { providers } from '../../questions/declared/providers.ts';
import { type Line, Lines } from '../charts/lines.tsx';
import type { Gpu } from '../data/gpu.ts';
import { Problems, Toolbar } from '../parts/attention.tsx';
import { Card, Credits, Empty, Legend, Section, Swatch } from '../parts/boxes.tsx';
import { JobCosts, OffersNow } from '../parts/buying.tsx';
import { Limited } from '../parts/limited.tsx';
import { GpuLink, ViewLink } from '../parts/links.tsx';
import { IndexSection } from '../parts/price-index.tsx';
import {
  againstUsual,
  MissingSources,
  marketName,
  priceMeasure,
  priceText,
  rentalText,
  usualText,
  valuesOf,
  whyNoPrice,
} from '../parts/prices.tsx';
import { QuestionTable, WithFilters } from '../parts/question-table.tsx';
import { StockCharts, StockTable } from '../parts/stock.tsx';
import { useEnding, useView, useWindow } from '../view.ts';

/** More colours than this cannot be told apart. The other providers are grey. */
const COLOURS = 8;

const nameOf = (provider: string | null) => provider ?? 'not named';

/** Colours go by the usual price, so that they stay put from one refresh to the next. */
function providerTones(gpu: Gpu): Map<string, string> {
  const usual = (row: Row<'provider_summary'>) => row.usual_price ?? row.ranked_price ?? Infinity;
  const names = new Set(gpu.providers.toSorted((a, b) => usual(a) - usual(b)).map(({ provider }) => nameOf(provider)));
  return new Map([...names].map((name, index) => [name, index < COLOURS ? `line-${index}` : 'other']));
}

function linesOf(buckets: Row<'median_history'>[], tones: Map<string, string>): Line[] {
  const points = buckets.flatMap(({ time, provider_names, provider_prices }) =>
    provider_names.map((provider, index) => ({ time, name: nameOf(provider), price: provider_prices[index] ?? null })),
  );
  const byProvider = groupBy(points, ({ name }) => name);
  const lines = [...tones].map(([name, tone]) => ({
    name,
    tone,
    values: valuesOf(byProvider.get(name) ?? [], (row) => row.price),
  }));
  const median = { name: 'median', tone: 'median', values: valuesOf(buckets, (row) => row.median_price) };
  return [median, ...lines.filter(({ values }) => values.size > 0)];
}

function ProviderCharts({ gpu, tones }: { gpu: Gpu; tones: Map<string, string> }) {
  const charts = [...groupBy(gpu.median_history, (row) => row.ranked_currency)].map(([currency, buckets]) => {
    const lines = linesOf(buckets, tones);
    const others = lines.filter(({ tone }) => tone === 'other').length;
    const named = lines.filter(({ tone }) => tone !== 'other').map(({ tone, name }): [string, string] => [tone, name]);
    if (others > 0) named.push(['other', `${others} more`]);
    return (
      <Card
        title={`Each provider's best price per GPU-hour, in ${currency}`}
        note={<Legend entries={[...named, ['unknown', 'not observed']]} />}
      >
        <Lines
          label={`The price of ${gpu.gpu} at each provider, in ${currency}`}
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
  return (
    <>
      {charts}
      {charts.length === 0 && <Empty>It has had no price in this market.</Empty>}
    </>
  );
}

function Providers({ gpu, tones }: { gpu: Gpu; tones: Map<string, string> }) {
  const withSwatch = ({ provider }: Row<'provider_summary'>) => (
    <>
      <Swatch tone={tones.get(nameOf(provider)) ?? 'other'} />
      {nameOf(provider)}
    </>
  );
  return (
    <Card title="Providers compared" note={whyNoUsualPrice(gpu.providers)}>
      <Limited name="providers" rows={gpu.providers} limit={12} which="cheapest">
        {(shown) => (
          <QuestionTable
            question={providers}
            flags={{ markets: gpu.market }}
            rows={shown}
            cells={{ provider: withSwatch }}
          />
        )}
      </Limited>
    </Card>
  );
}

function Markets({ gpu }: { gpu: Gpu }) {
  const shown = gpu.series.find(({ market }) => market === gpu.market);
  const asked = useView().place?.choices.market ?? gpu.market;
  const rental = rentalText(shown?.prices[0]);
  return (
    <>
      <nav class="markets" aria-label="Markets">
        {gpu.series.map((series) => (
          <ViewLink set={{ market: series.market }} isCurrent={series.market === gpu.market}>
            <span>{marketName(series.market)}</span> <b>{priceText(series)}</b>
          </ViewLink>
        ))}
      </nav>
      {asked !== gpu.market && (
        <p class="notice tone-degraded">
          No {marketName(asked)} offer of it matches, so this is the {marketName(gpu.market)} market.
        </p>
      )}
      <MissingSources series={gpu.series} />
      {shown && (
        <p>
          {rental && `${rental}. `}
          {usualText(shown) && `The best price per GPU-hour is usually ${usualText(shown)}. `}
          {againstUsual(shown)}
        </p>
      )}
    </>
  );
}

export function GpuPage(gpu: Gpu) {
  const tones = providerTones(gpu);
  const others = gpu.labels.filter((label) => label !== gpu.gpu);
  const priced = [...gpu.series.flatMap(({ prices }) => prices), ...gpu.providers];
  const note = [
    `The best price per GPU-hour in each market ${useEnding()}.`,
    usualPeriodText(useWindow()),
    whyUnconverted(priced, useView().frame.currency),
  ];
  return (
    <>
      <Problems />
      <h1>{gpu.gpu}</h1>
      {others.length > 0 && (
        <p class="note">
          The same name also stands for {others.map((label, index) => [index > 0 && ', ', <GpuLink gpu={label} />])}.
        </p>
      )}
      <Toolbar />
      {gpu.series.length === 0 ? (
        <Empty>No offer of it matches the filters.</Empty>
      ) : (
        <WithFilters filters={{ ...useView().frame.filters, gpus: [gpu.gpu] }}>
          <Section id="prices" title="Prices" note={note.filter(Boolean).join(' ')}>
            <Markets gpu={gpu} />
            <ProviderCharts gpu={gpu} tones={tones} />
            {gpu.providers.length > 0 && <Providers gpu={gpu} tones={tones} />}
            <Credits of={gpu.credits} />
          </Section>
          <IndexSection priceIndex={gpu.index} />
          <OffersNow gpu={gpu} />
          {gpu.series.some(({ stock }) => stock) && (
            <Section id="stock" title="Stock and best hours">
              <StockCharts series={gpu.series} stock={gpu.stock} weekOf={gpu} />
              <Card>
                <StockTable series={gpu.series} />
              </Card>
            </Section>
          )}
          <JobCosts gpu={gpu} />
        </WithFilters>
      )}
    </>
  );
}
