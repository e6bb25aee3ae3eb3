import { MARKETS } from '../../model/offer.ts';
import { gpuPath } from '../../model/page-paths.ts';
import { nearestNames } from '../../model/spelling.ts';
import { recordedNames } from '../../queries/names.ts';
import { marketName, usualPeriodText, whyUnconverted } from '../../queries/prices.ts';
import { filtersOf } from '../../settings/filters.ts';
import type { PageScope } from '../address.ts';
import { ALL_LABELS, findGpu, type Gpu, loadGpu } from '../data/gpu.ts';
import type { Series } from '../data/series.ts';
import { Problems } from '../parts/attention.tsx';
import { Card, Credits, Empty, Section } from '../parts/boxes.tsx';
import { JobCosts, OffersNow } from '../parts/buying.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { Jumps, ViewLink } from '../parts/links.tsx';
import { IndexSection } from '../parts/price-index.tsx';
import { againstUsual, MissingSources, priceText, rentalText, usualText } from '../parts/prices.tsx';
import { ProviderPrices } from '../parts/provider-prices.tsx';
import { StockCharts, StockTable } from '../parts/stock.tsx';
import { useEnding, useView, useWindow } from '../view.ts';
import { notFound, type Page } from './page.ts';

const MOST_SUGGESTED = 5;

/** Returns the series with the best price in a market. Where none has a price, one that is unknown goes before a sell-out. */
function bestIn(market: string, series: Series[], currency: string): Series | undefined {
  const priceOf = ({ prices: [best] }: Series) =>
    best?.best_price && best.ranked_currency === currency ? best.best_price : Number.MAX_VALUE;
  const hasPrice = ({ prices: [best] }: Series) => Number(Boolean(best?.best_price));
  const isUnknown = ({ prices: [best] }: Series) => Number(best?.is_observed === false);
  const own = series.filter((each) => each.market === market);
  return own.sort((a, b) => priceOf(a) - priceOf(b) || hasPrice(b) - hasPrice(a) || isUnknown(b) - isUnknown(a))[0];
}

function Labels({ gpu }: { gpu: Gpu }) {
  const { currency } = useView().frame;
  if (gpu.model_labels.length < 2) return null;
  const isWhole = gpu.shown_labels.length === gpu.model_labels.length;
  function priceOf(labels: string[]): string {
    const best = bestIn(
      gpu.market,
      gpu.model_series.filter((each) => labels.includes(each.gpu)),
      currency,
    );
    return best ? priceText(best) : `no ${marketName(gpu.market)}`;
  }
  return (
    <nav class="markets" aria-label="Labels">
      <ViewLink set={{ label: ALL_LABELS }} isCurrent={isWhole}>
        <span>Any {gpu.model}</span> <b>{priceOf(gpu.model_labels)}</b>
      </ViewLink>
      {gpu.model_labels.map((label) => (
        <ViewLink set={{ label }} isCurrent={!isWhole && gpu.shown_labels.includes(label)}>
          <span>{label}</span> <b>{priceOf([label])}</b>
        </ViewLink>
      ))}
    </nav>
  );
}

function Markets({ gpu }: { gpu: Gpu }) {
  const { frame, place } = useView();
  const bests = MARKETS.flatMap((market) => bestIn(market, gpu.series, frame.currency) ?? []);
  const shown = bests.find(({ market }) => market === gpu.market);
  const asked = place?.choices.market ?? gpu.market;
  const rental = rentalText(shown?.prices[0]);
  return (
    <>
      <nav class="markets" aria-label="Markets">
        {bests.map((series) => (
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
      <MissingSources rows={gpu.series.flatMap(({ prices }) => prices)} />
      {shown && (rental || shown.usual) && (
        <p>
          {gpu.shown_labels.length > 1 && `${shown.gpu}: `}
          {rental && `${rental}. `}
          {usualText(shown) && `Its best price per GPU-hour is usually ${usualText(shown)}. `}
          {againstUsual(shown)}
        </p>
      )}
    </>
  );
}

function GpuPage(gpu: Gpu) {
  const priced = [...gpu.series.flatMap(({ prices }) => prices), ...gpu.providers.rows];
  const hasStock = gpu.stock.summary.total > 0;
  const note = [
    `The best price per GPU-hour in each market ${useEnding()}.`,
    usualPeriodText(useWindow()),
    whyUnconverted(priced, useView().frame.currency),
  ];
  const index = Boolean(gpu.index.rows.length) && 'Index';
  return (
    <>
      <Problems />
      <h1>{gpu.gpu}</h1>
      {gpu.series.length > 0 && (
        <Jumps to={{ prices: 'Prices', index, offers: 'Offers', stock: hasStock && 'Stock', job: "A job's cost" }} />
      )}
      <Toolbar />
      <Labels gpu={gpu} />
      {gpu.series.length === 0 ? (
        <Empty>No offer of it matches the filters.</Empty>
      ) : (
        <>
          <Section id="prices" title="Prices" note={note.filter(Boolean).join(' ')}>
            <Markets gpu={gpu} />
            <ProviderPrices gpu={gpu} />
            <Credits of={gpu.credits} />
          </Section>
          <IndexSection priceIndex={gpu.index} />
          <OffersNow gpu={gpu} />
          {hasStock && (
            <Section id="stock" title="Stock and best hours">
              <StockCharts
                series={gpu.series}
                stock={gpu.stock}
                weekOf={gpu.shown_labels.length === 1 ? gpu : undefined}
              />
              <Card>
                <StockTable of={gpu.stock.summary} />
              </Card>
            </Section>
          )}
          <JobCosts gpu={gpu} />
        </>
      )}
    </>
  );
}

async function refuseName({ db }: PageScope, name: string): Promise<never> {
  const names = await recordedNames(db);
  const recorded = [...(names.get('gpu_models') ?? []), ...(names.get('gpus') ?? [])];
  const nearest = nearestNames(name, recorded).slice(0, MOST_SUGGESTED);
  const hint = nearest.length > 0 ? ` Nearest: ${nearest.join(', ')}.` : '';
  notFound(`No GPU "${name}" has been on offer.${hint}`, (root) => (
    <>
      <nav class="jumps" aria-label="Nearest names">
        {nearest.map((each) => (
          <a href={root + gpuPath(each)}>{each}</a>
        ))}
      </nav>
      <form class="fields" action={`${root}gpus`}>
        <label>
          Search the models <input type="search" name="search" value={name} />
        </label>
        <button type="submit">Search</button>
      </form>
    </>
  ));
}

const gpuIn = async (scope: PageScope, { name = '' }: Record<string, string>) =>
  (await findGpu(scope, name)) ?? refuseName(scope, name);

export const gpuPage: Page<Gpu> = {
  path: 'gpus/:name{.+}',
  uses: {
    kind: 'offers',
    filters: filtersOf('offers').filter(({ name }) => name !== 'gpus'),
    hasWindow: true,
    hasMoney: true,
  },
  load: async (scope, _frame, names) => loadGpu(scope, await gpuIn(scope, names)),
  // The JSON of a name is about its first label, unless another or all are chosen.
  async json(scope, _frame, names) {
    const found = await gpuIn(scope, names);
    return loadGpu(scope, scope.choices.label ? found : { ...found, shown: [found.first] });
  },
  title: ({ gpu }) => gpu,
  draw: (gpu) => <GpuPage {...gpu} />,
};
