/** The offers of one GPU, and what a job would cost on them. */
import { formatDuration, SECOND_MS } from '../../model/duration.ts';
import { counted } from '../../model/format.ts';
import { whyUnconverted } from '../../queries/prices.ts';
import type { Gpu } from '../data/gpu.ts';
import { useEnding, useView } from '../view.ts';
import { Card, Empty, Section } from './boxes.tsx';
import { ViewForm } from './links.tsx';
import { QuestionTable } from './question-table.tsx';

/** The column of the label is needed only where several are shown. */
export const labelColumn = ({ shown_labels }: Gpu): 'gpu'[] => (shown_labels.length > 1 ? ['gpu'] : []);

/** Having no offer is a sell-out only if every market that has stock to tell of says so. */
function whyNoOffer({ series }: Gpu): string {
  const states = series.flatMap(({ stock }) => (stock ? [stock.in_stock] : []));
  return states.length > 0 && states.every((inStock) => inStock === false)
    ? 'It is sold out.'
    : 'No offer of it is known.';
}

export function OffersNow({ gpu }: { gpu: Gpu }) {
  const { currency } = useView().frame;
  return (
    <Section id="offers" title={`Offers ${useEnding()}`} note={whyUnconverted(gpu.offers.rows, currency)}>
      {gpu.offers.total === 0 ? (
        <Empty>{whyNoOffer(gpu)}</Empty>
      ) : (
        <Card>
          <QuestionTable
            of={gpu.offers}
            limit={15}
            which="cheapest"
            show={[
              'provider',
              ...labelColumn(gpu),
              'price',
              'gpus',
              'total',
              'term',
              'market',
              'interruptions',
              'source',
              'where',
            ]}
          />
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
        {ways.total === 0 ? (
          <p class="note">No offer with a price is known now.</p>
        ) : (
          <QuestionTable
            of={ways}
            noun="ways to rent"
            limit={10}
            show={[
              'provider',
              ...labelColumn(gpu),
              'total',
              'paid_as',
              'machines',
              'linked',
              'market',
              'term',
              'in_stock',
              'source',
            ]}
          />
        )}
      </Card>
    </Section>
  );
}
