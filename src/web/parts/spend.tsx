/** What was paid, how much of that was down or idle, and how each provider did. */
import { UPPER_BOUND_NOTE } from '../../queries/clusters.ts';
import type { SpendRow } from '../../queries/spend.ts';
import { reliability } from '../../questions/declared/reliability.ts';
import { spend } from '../../questions/declared/spend.ts';
import { PROVIDERS_FLAGS, type Spend } from '../data/spend.ts';
import { Card, Credits, Figures, Fold, Legend, Section } from './boxes.tsx';
import { Limited } from './limited.tsx';
import { QuestionTable, useColumns } from './question-table.tsx';

const NOT_KNOWN = 'not known';

/** The figures are the question's own cells, so a sum that lacks something is marked here as it is in the table. */
function Totals({ total, caveats }: Spend) {
  const columns = useColumns(spend, { per: 'all' });
  const figure = (key: keyof typeof columns) => columns[key].cell(total) ?? NOT_KNOWN;
  return (
    <Card>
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

function SpendTable({ per, rows }: { per: keyof Spend['per']; rows: SpendRow[] }) {
  const columns = useColumns(spend, { per });
  const highestCost = rows.reduce((highest, row) => Math.max(highest, row.cost ?? 0), 0);
  // A blank among sums of money would be read as nothing paid.
  const sumCell = (key: 'cost' | 'down' | 'idle') => (row: SpendRow) =>
    columns[key].cell(row) ?? <span class="note">{NOT_KNOWN}</span>;
  const cells = {
    name: (row: SpendRow) => (
      <>
        {row.name}
        <CostBar row={row} highestCost={highestCost} />
      </>
    ),
    cost: sumCell('cost'),
    down: sumCell('down'),
    idle: sumCell('idle'),
  };
  return (
    <Limited name={`${per}s`} rows={rows} limit={25} which={per === 'month' ? 'earliest' : 'most expensive'}>
      {(shown) => <QuestionTable question={spend} flags={{ per }} rows={shown} cells={cells} />}
    </Limited>
  );
}

const BAR_PARTS: [tone: string, text: string][] = [
  ['down', 'down'],
  ['degraded', 'idle'],
  ['other', 'the rest of the cost'],
];

export function SpendSection(data: Spend) {
  const { per, credits } = data;
  return (
    <Section id="spend" title="Spend" note="A used GPU-hour also carries the cost of the time that was down or idle.">
      <Totals {...data} />
      <Card title="By provider" note={<Legend entries={BAR_PARTS} />}>
        <SpendTable per="provider" rows={per.provider} />
      </Card>
      <Card title="By contract">
        <SpendTable per="contract" rows={per.contract} />
      </Card>
      <Card title="By month" note="Only the part of a month that is inside the window counts.">
        <SpendTable per="month" rows={per.month} />
      </Card>
      <Fold id="spend-by-replica" summary="By replica">
        <SpendTable per="replica" rows={per.replica} />
      </Fold>
      {data.reliability.length > 0 && (
        <Card title="How reliable each provider was">
          <Limited name="providers" rows={data.reliability} limit={25} which="least reliable">
            {(shown) => <QuestionTable question={reliability} flags={PROVIDERS_FLAGS} rows={shown} />}
          </Limited>
          {data.reliability.some((row) => !row.reports_faults) && <p class="note">{UPPER_BOUND_NOTE}</p>}
        </Card>
      )}
      <Credits of={credits} />
    </Section>
  );
}
