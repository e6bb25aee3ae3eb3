import { DateTime } from 'luxon';
import { filtersOf } from '../../settings/filters.ts';
import { loadSpend, type Spend } from '../data/spend.ts';
import { Problems } from '../parts/attention.tsx';
import { Empty } from '../parts/boxes.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { PageLink, ViewLink } from '../parts/links.tsx';
import { SpendCards } from '../parts/spend.tsx';
import { useView } from '../view.ts';
import type { Page } from './page.ts';

const MONTHS_OFFERED = 3;

/** Bills go by the calendar, so its last few months are windows of their own. */
function Months() {
  const { frame, place } = useView();
  const { until, ends_now, time_zone } = frame.window;
  const last = ends_now || place?.query.until ? frame.now : until;
  const latest = DateTime.fromJSDate(last, { zone: time_zone }).setLocale('en').startOf('month');
  const starts = Array.from({ length: MONTHS_OFFERED }, (_, monthsAgo) => latest.minus({ months: monthsAgo }));
  return (
    <nav class="choices" aria-label="Months">
      {starts.toReversed().map((start) => {
        const set = { since: start.toISODate(), until: start.plus({ months: 1 }).toISODate() };
        return (
          <ViewLink set={set} isCurrent={place?.query.since === set.since && place.query.until === set.until}>
            {start.toFormat('LLLL yyyy')}
          </ViewLink>
        );
      })}
    </nav>
  );
}

export const spendPage: Page<{ spend: Spend | null }> = {
  path: 'spend',
  uses: { kind: 'clusters', filters: filtersOf('clusters'), hasWindow: true, hasMoney: true },
  load: async (scope) => ({ spend: await loadSpend(scope, ['provider', 'contract', 'cluster', 'month']) }),
  title: () => 'Spend',
  draw: ({ spend }) => (
    <>
      <Problems />
      <h1>Spend</h1>
      <Toolbar />
      <Months />
      {spend ? <SpendCards {...spend} /> : <Empty>Nothing that matches was rented in this window.</Empty>}
      <p class="note">
        <PageLink to="claims">What each contract's SLA gives back</PageLink>
      </p>
    </>
  ),
};
