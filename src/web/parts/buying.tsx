/** The offers of one GPU, and what a job would cost on them. */
import { formatDuration, SECOND_MS } from '../../model/duration.ts';
import { counted } from '../../model/format.ts';
import { whyUnconverted } from '../../queries/prices.ts';
import { cost } from '../../questions/declared/cost.ts';
import { offers } from '../../questions/declared/offers.ts';
import type { Gpu } from '../data/gpu.ts';
import { useEnding, useView } from '../view.ts';
import { Card, Empty, Section } from './boxes.tsx';
import { Limited } from './limited.tsx';
import { ViewForm, ViewLink } from './links.tsx';
import { QuestionTable } from './question-table.tsx';
import type { Sorting } from './table.tsx';

/** Having no offer is a sell-out only if every market that has stock to tell of says so. */
function whyNoOffer({ series }: Gpu): string {
  const states = series.flatMap(({ stock }) => (stock ? [stock.in_stock] : []));
  return states.length > 0 && states.every((inStock) => inStock === false)
    ? 'It is sold out.'
    : 'No offer of it is known.';
}

export function OffersNow({ gpu }: { gpu: Gpu }) {
  const { frame, place } = useView();
  const { sort = 'price', order = 'asc' } = place?.choices ?? {};

  function sortingOf(key: string, header: string): Sorting {
    const sorted = key === sort ? (order === 'asc' ? 'ascending' : 'descending') : undefined;
    const set = { sort: key, order: sorted === 'ascending' ? 'desc' : null };
    return { order: sorted, control: <ViewLink set={set}>{header}</ViewLink> };
  }
  return (
    <Section id="offers" title={`Offers ${useEnding()}`} note={whyUnconverted(gpu.offers, frame.currency)}>
      {gpu.offers.length === 0 ? (
        <Empty>{whyNoOffer(gpu)}</Empty>
      ) : (
        <Card>
          <Limited name="offers" rows={gpu.offers} limit={25} which="first">
            {(shown) => (
              <QuestionTable
                question={offers}
                flags={{ sort, order }}
                rows={shown}
                show={['provider', 'price', 'gpus', 'total', 'term', 'market', 'source', 'where']}
                sortingOf={sortingOf}
              />
            )}
          </Limited>
        </Card>
      )}
    </Section>
  );
}

export function JobCosts({ gpu }: { gpu: Gpu }) {
  const { count, seconds, ways } = gpu.job;
  const { place } = useView();
  const length = place?.query.for ?? formatDuration(seconds * SECOND_MS);
  // The controls say this too, but they are far above this form.
  const mistakes = place?.mistakes.filter((mistake) => /^(for|count):/.test(mistake));
  const note =
    "Each provider's best way to rent it now, with extras and prepayment. List prices come last, and the time in stock is of the last 30 days. A source shows only that one machine can be had, so stock of several is not confirmed.";
  return (
    <Section id="job" title="What a job would cost" note={note}>
      <Card>
        <ViewForm changes={['count', 'for']}>
          <label>
            GPUs <input type="number" name="count" value={String(count)} min="1" max="1000000" required />
          </label>
          <label>
            For how long, as in 36h or 2w <input name="for" value={length} required />
          </label>
          <button type="submit">Work it out</button>
        </ViewForm>
        {mistakes?.map((mistake) => (
          <p class="notice tone-down">{mistake}</p>
        ))}
        <h3>
          {counted(count, 'GPU')} for {length}
        </h3>
        {ways.length === 0 && <p class="note">No offer with a price is known now.</p>}
        <Limited name="ways" rows={ways} limit={10} which="first">
          {(shown) =>
            shown.length > 0 && (
              <QuestionTable
                question={cost}
                flags={{ count: String(count), for: length }}
                rows={shown}
                show={['provider', 'total', 'paid_as', 'machines', 'linked', 'market', 'term', 'in_stock', 'source']}
              />
            )
          }
        </Limited>
      </Card>
    </Section>
  );
}
