/** Every GPU model in one table, from which some can be chosen to compare. */
import { counted } from '../../model/format.ts';
import { listMarketOf, MARKETS } from '../../model/offer.ts';
import { marketName, whyUnconverted } from '../../queries/prices.ts';
import { MODELS_NOTE, type ModelRow } from '../../questions/declared/models.ts';
import { filtersOf } from '../../settings/filters.ts';
import { loadModels, type Models } from '../data/models.ts';
import { MOST_ROWS_AT_FIRST } from '../limits.ts';
import { Problems } from '../parts/attention.tsx';
import { Card, Credits, Section } from '../parts/boxes.tsx';
import { Compared } from '../parts/comparison.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { GpuLink, ViewForm, ViewLink } from '../parts/links.tsx';
import { MissingSources } from '../parts/prices.tsx';
import { QuestionTable } from '../parts/question-table.tsx';
import { useEnding, useView } from '../view.ts';
import type { Page } from './page.ts';

const FORM = 'model-choice';

/** Each way of renting comes with its list prices. With no filter, the question is about the first. */
function Markets() {
  const chosen = useView().place?.query.markets ?? '';
  const rented = MARKETS.filter((market) => listMarketOf(market) !== market);
  return (
    <nav class="choices" aria-label="Markets">
      {rented.map((market, index) => {
        const markets = index === 0 ? '' : `${market},${listMarketOf(market)}`;
        return (
          <ViewLink set={{ markets: markets || null }} isCurrent={chosen === markets}>
            {marketName(market)}
          </ViewLink>
        );
      })}
    </nav>
  );
}

function ModelsTable({ models }: Models) {
  const { place } = useView();
  const { search = '', compare = [], all = [] } = place?.choices ?? {};
  const shown = new Set(
    models.rows.slice(0, all.includes(models.name) ? undefined : MOST_ROWS_AT_FIRST).map((row) => row.gpu_model),
  );
  const withBox = ({ gpu_model }: ModelRow) => (
    <span class="chooser">
      <input
        type="checkbox"
        form={FORM}
        name="compare"
        value={gpu_model}
        checked={compare.includes(gpu_model)}
        aria-label={`Compare ${gpu_model}`}
      />
      <GpuLink gpu={gpu_model} />
    </span>
  );
  return (
    <Card id="model-table">
      <div class="bar">
        <ViewForm id={FORM} changes={['search', 'compare']} isLive>
          {/* A model stays chosen while the search hides its box. */}
          {compare.map((model) => !shown.has(model) && <input type="hidden" name="compare" value={model} />)}
          <label>
            Search <input id="search" type="search" name="search" value={search} placeholder="h100, rtx, 80gb" />
          </label>
          <noscript>
            <button type="submit">Search and compare</button>
          </noscript>
        </ViewForm>
        <Markets />
      </div>
      {models.total === 0 ? (
        <p class="note">
          {search ? `No model has "${search}" in its name.` : 'No GPU that matches has been on offer.'}
        </p>
      ) : (
        <QuestionTable
          of={models}
          limit={MOST_ROWS_AT_FIRST}
          which="most widely listed"
          show={['model', 'best', 'index', 'change', 'stock', 'in_stock', 'providers', 'rental', 'other_markets']}
          cells={{ model: withBox }}
          notes={(rows) => [
            rows.some((row) => row.best_price && !row.is_observed) && '≤ marks a price that a stale source may beat.',
          ]}
        />
      )}
    </Card>
  );
}

function GpusPage(data: Models) {
  const { models, comparison, credits } = data;
  const note = [
    `The best price per GPU-hour and the stock ${useEnding()}.`,
    MODELS_NOTE,
    'Tick some models to compare them.',
    whyUnconverted(models.rows, useView().frame.currency),
  ];
  return (
    <>
      <Problems />
      <h1>GPUs</h1>
      <Toolbar />
      <Section id="models" title="Every model" note={note.filter(Boolean).join(' ')}>
        <MissingSources rows={models.rows} />
        <ModelsTable {...data} />
        {comparison && (
          <a class="floating" href="#comparison">
            See {counted(comparison.models.total, 'model')} compared
          </a>
        )}
      </Section>
      {comparison && <Compared {...comparison} />}
      <Credits of={credits} />
    </>
  );
}

export const gpusPage: Page<Models> = {
  path: 'gpus',
  uses: { kind: 'offers', filters: filtersOf('offers'), hasWindow: true, hasMoney: true },
  load: loadModels,
  title: () => 'GPUs',
  draw: (data) => <GpusPage {...data} />,
};
