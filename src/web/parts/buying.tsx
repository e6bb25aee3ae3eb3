/** The offers of one GPU, and what a job would cost on them. */
import type { Child } from 'hono/jsx';
import { formatDuration, SECOND_MS } from '../../model/duration.ts';
import { counted, money, percent } from '../../model/format.ts';
import { type JobCost, linkText, totalText } from '../../queries/buying.ts';
import { convertedText, placeOf, type RankedOffer, termText, whyRankedApart } from '../../queries/prices.ts';
import type { Gpu, GpuChoices } from '../data/gpu.ts';
import { useEnding, useView } from '../view.ts';
import { Card, Empty, Section } from './boxes.tsx';
import { Limited } from './limited.tsx';
import { ViewForm, ViewLink } from './links.tsx';
import { marketName } from './prices.tsx';
import { type Column, Table } from './table.tsx';

/** Having no offer is a sell-out only if every market that has stock to tell of says so. */
function whyNoOffer({ series }: Gpu): string {
  const states = series.flatMap(({ stock }) => (stock ? [stock.in_stock] : []));
  return states.length > 0 && states.every((inStock) => inStock === false)
    ? 'It is sold out.'
    : 'No offer of it is known.';
}

function totalOf({ total_per_hour, extras_per_hour, currency }: RankedOffer): string | null {
  const extras = extras_per_hour ? ` (${money(extras_per_hour, currency ?? '?')} extras)` : '';
  return total_per_hour === null ? null : money(total_per_hour, currency ?? '?') + extras;
}

export function OffersNow({ gpu }: { gpu: Gpu }) {
  const { frame, place } = useView();
  const { sort, order } = place?.choices ?? {};

  function sortable(
    key: GpuChoices['sort'],
    header: string,
    cell: (row: RankedOffer) => Child,
    isNumber = false,
  ): Column<RankedOffer> {
    const sorted = key === sort ? (order === 'asc' ? 'ascending' : 'descending') : undefined;
    const set = { sort: key, order: sorted === 'ascending' ? 'desc' : null };
    return [
      header,
      cell,
      isNumber ? 'number' : undefined,
      { order: sorted, control: <ViewLink set={set}>{header}</ViewLink> },
    ];
  }
  const columns = [
    sortable('provider', 'Provider', (row) => row.provider),
    sortable('price', 'Per GPU-hour', (row) => convertedText(row.price_per_gpu_hour, row) ?? 'no price', true),
    sortable('gpus', 'GPUs', (row) => row.gpu_count, true),
    sortable('total', 'Total per hour', totalOf, true),
    sortable('term', 'Term', (row) => termText(row) ?? 'hourly', true),
    sortable('market', 'Market', (row) => marketName(row.market)),
    sortable('source', 'Source', (row) => row.source),
    sortable('where', 'Where', placeOf),
  ];
  return (
    <Section id="offers" title={`Offers ${useEnding()}`} note={whyRankedApart(gpu.offers, frame.currency)}>
      {gpu.offers.length === 0 ? (
        <Empty>{whyNoOffer(gpu)}</Empty>
      ) : (
        <Card>
          <Limited name="offers" rows={gpu.offers} limit={25} which="first">
            {(shown) => <Table rows={shown} columns={columns} />}
          </Limited>
        </Card>
      )}
    </Section>
  );
}

const WAY_COLUMNS: Column<JobCost>[] = [
  ['Provider', (row) => row.provider ?? row.source],
  ['Total', (row) => <b>{totalText(row.total_cost, row.ranked_currency)}</b>, 'number'],
  ['Paid as', (row) => row.currency !== row.ranked_currency && totalText(row.own_total_cost, row.currency), 'number'],
  ['Machines', (row) => `${row.machines} × ${counted(row.gpu_count, 'GPU')}`, 'number'],
  ['Linked', linkText],
  ['Market', (row) => marketName(row.market)],
  ['Term', termText, 'number'],
  ['In stock, last 30 days', (row) => percent(row.in_stock_ratio), 'number'],
  ['Source', (row) => row.source],
];

export function JobCosts({ gpu }: { gpu: Gpu }) {
  const { count, seconds, ways } = gpu.job;
  const { place } = useView();
  const length = place?.query.for ?? formatDuration(seconds * SECOND_MS);
  // The controls say this too, but they are far above this form.
  const mistakes = place?.mistakes.filter((mistake) => /^(for|count):/.test(mistake));
  const note =
    "Each provider's best way to rent it now, with extras and prepayment. List prices come last. A source shows only that one machine can be had, so stock of several is not confirmed.";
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
          {(shown) => shown.length > 0 && <Table rows={shown} columns={WAY_COLUMNS} />}
        </Limited>
      </Card>
    </Section>
  );
}
