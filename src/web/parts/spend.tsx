/** What was paid, and how much of that was down or idle. */
import type { Child } from 'hono/jsx';
import type { SpendRow } from '../../queries/spend.ts';
import { spend } from '../../questions/declared/spend.ts';
import type { Spend } from '../data/spend.ts';
import { useView, useWindow } from '../view.ts';
import { Card, Credits, Figures, Fold, Legend } from './boxes.tsx';
import { ClusterLink } from './links.tsx';
import { QuestionTable } from './question-table.tsx';

const NOT_KNOWN = 'not known';

/** Returns the function that words a total by the question's own cells, so that a sum which lacks something is marked. */
export function useSpendFigures(total: SpendRow) {
  const columns = spend.columns({ window: useWindow(), currency: useView().frame.currency, options: { per: 'all' } });
  return (key: keyof typeof columns) => columns[key].cell(total) ?? NOT_KNOWN;
}

function SpendTotals({ total, caveats }: Spend) {
  const figure = useSpendFigures(total);
  return (
    <Card note="A used GPU-hour also carries the cost of the time that was down or idle.">
      <Figures
        of={{
          Cost: figure('cost'),
          'Of that, down': figure('down'),
          'Of that, idle': figure('idle'),
          'GPU-hours': figure('hours'),
          'Per used GPU-hour': figure('used_price'),
          Index: figure('index'),
        }}
      />
      {caveats.length > 0 && (
        <ul class="note caveats">
          {caveats.map((caveat) => (
            <li>{caveat}</li>
          ))}
        </ul>
      )}
    </Card>
  );
}

const widthOf = (part: number | null, whole: number) => `width:${((100 * (part ?? 0)) / whole).toFixed(2)}%`;

/** The bar repeats its row's figures, so a screen reader has no need of it. */
function CostBar({ row, highestCost }: { row: SpendRow; highestCost: number }) {
  if (!row.cost) return null;
  return (
    <span class="cost-bar tone-other" style={widthOf(row.cost, highestCost)} aria-hidden="true">
      <i class="tone-down" style={widthOf(row.down_cost, row.cost)} />
      <i class="tone-degraded" style={widthOf(row.idle_cost, row.cost)} />
    </span>
  );
}

/** A blank among sums of money would be read as nothing paid. */
const orNotKnown = (_row: SpendRow, sum: Child) => sum ?? <span class="note">{NOT_KNOWN}</span>;

function SpendTable({ per, rows: listing }: Spend['groupings'][number]) {
  const highestCost = listing.rows.reduce((highest, row) => Math.max(highest, row.cost ?? 0), 0);
  const name = (row: SpendRow, text: Child) => (
    <>
      {per === 'cluster' ? <ClusterLink of={row} /> : text}
      <CostBar row={row} highestCost={highestCost} />
    </>
  );
  return (
    <QuestionTable
      of={listing}
      noun={`${per}s`}
      limit={per === 'day' ? 31 : undefined}
      which={per === 'month' || per === 'day' ? 'earliest' : 'most expensive'}
      cells={{ name, cost: orNotKnown, down: orNotKnown, idle: orNotKnown }}
    />
  );
}

const BAR_PARTS: [tone: string, text: string][] = [
  ['down', 'down'],
  ['degraded', 'idle'],
  ['other', 'the rest of the cost'],
];

const NOTES: Record<string, string> = { month: 'Only the part of a month that is inside the window counts.' };

export const SpendCards = (data: Spend) => (
  <>
    <SpendTotals {...data} />
    {data.groupings.map((grouping, index) =>
      grouping.per === 'replica' ? (
        <Fold id="spend-by-replica" summary="By replica">
          <SpendTable {...grouping} />
        </Fold>
      ) : (
        <Card id={`spend-by-${grouping.per}`} title={`By ${grouping.per}`} note={NOTES[grouping.per]}>
          {index === 0 && data.total.cost !== null && <Legend entries={BAR_PARTS} />}
          <SpendTable {...grouping} />
        </Card>
      ),
    )}
    <Credits of={data.credits} />
  </>
);
