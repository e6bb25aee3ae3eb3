/** Every contract's months, each of which leads to its claim. */
import type { Child } from 'hono/jsx';
import { claimPath } from '../../model/page-paths.ts';
import { contractsInForce } from '../../queries/contracts.ts';
import type { Row } from '../../queries/select.ts';
import { claims, LOWER_BOUND_NOTE } from '../../questions/declared/claims.ts';
import type { PageScope } from '../address.ts';
import { loadListing } from '../data/listing.ts';
import { MOST_CLAIM_ROWS_ADDED_UP, MOST_ROWS_AT_FIRST } from '../limits.ts';
import { Problems } from '../parts/attention.tsx';
import { Card, Empty } from '../parts/boxes.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { ViewLink } from '../parts/links.tsx';
import { QuestionTable } from '../parts/question-table.tsx';
import { rootOf, useView } from '../view.ts';
import type { Page } from './page.ts';

type Month = Row<'monthly_claims'>;

/** A month of a large fleet takes a while to work out, so the older ones wait until they are asked for. */
async function loadClaims(scope: PageScope, isWhole: boolean) {
  const flags: Record<string, string> = isWhole ? {} : { most_rows: String(MOST_CLAIM_ROWS_ADDED_UP) };
  const months = await loadListing(scope, 'months', claims, { flags });
  months.query.delete('most_rows');
  const contracts = await contractsInForce(scope.db, scope.settings.contracts);
  return { contracts: contracts.map(({ name }) => name), months };
}

type Claims = Awaited<ReturnType<typeof loadClaims>>;

function Months({ months }: Claims) {
  const root = rootOf(useView().place?.path ?? '');
  const orNotKnown = (row: Month, sum: Child) => sum ?? (row.is_worked_out && <span class="note">not known</span>);
  return (
    <Card note="Each month leads to its claim, as a page to send. A claim is in its contract's currency.">
      {months.rows.some((row) => !row.is_worked_out) && (
        <p class="note">
          The sums of the earlier months take a while. <ViewLink set={{ all: 'months' }}>Work out every month</ViewLink>
        </p>
      )}
      <QuestionTable
        of={months}
        limit={MOST_ROWS_AT_FIRST}
        which="latest"
        cells={{
          month: (row) => (
            <a href={root + claimPath(row.contract, row.month)} aria-label={`${row.month}, under ${row.contract}`}>
              {row.month}
            </a>
          ),
          bill: orNotKnown,
          lost: orNotKnown,
        }}
        notes={(shown) => [shown.some((row) => row.is_lower_bound) && LOWER_BOUND_NOTE]}
      />
    </Card>
  );
}

function ClaimsPage(data: Claims) {
  const { contracts, months } = data;
  const unused = contracts.filter((name) => !months.rows.some((row) => row.contract === name));
  return (
    <>
      <Problems />
      <h1>Claims</h1>
      <Toolbar />
      {contracts.length === 0 && (
        <Empty>
          There is no contract yet. Add one under <code>contracts</code> in the settings, with its price and its SLA, to
          see each month's bill and credit. It counts for imported history too.
        </Empty>
      )}
      {months.total > 0 && <Months {...data} />}
      {unused.length > 0 && <Empty>Nothing has been rented under {unused.join(', ')}.</Empty>}
    </>
  );
}

export const claimsPage: Page<Claims> = {
  path: 'claims',
  uses: { filters: [], hasWindow: false, hasMoney: true },
  load: (scope) => loadClaims(scope, scope.choices.all.includes('months')),
  json: (scope) => loadClaims(scope, true),
  title: () => 'Claims',
  draw: (data) => <ClaimsPage {...data} />,
};
