import { counted } from '../../model/format.ts';
import { FILTERS } from '../../settings/filters.ts';
import type { Frame } from '../data/frame.ts';
import { findIncidents } from '../data/incidents.ts';
import { loadOverview, type Overview } from '../data/overview.ts';
import { loadSeries, loadSeriesForCards } from '../data/series.ts';
import { Attention, failuresOf } from '../parts/attention.tsx';
import { Card, Section } from '../parts/boxes.tsx';
import { ClusterCards } from '../parts/clusters.tsx';
import { Toolbar } from '../parts/controls.tsx';
import { PageLink } from '../parts/links.tsx';
import { IndexSection } from '../parts/price-index.tsx';
import { MarketAtAGlance } from '../parts/prices.tsx';
import { FleetTotals, NewLedger } from '../parts/totals.tsx';
import { useView } from '../view.ts';
import type { Page } from './page.ts';

export const NothingYet = () => (
  <Card title="Nothing has been recorded yet">
    <p>
      Prices and clusters appear here after the first poll that succeeds. <code>gpuledger init</code> writes settings
      for the public price lists, <code>gpuledger import</code> loads history from a file, and{' '}
      <code>gpuledger demo</code> shows simulated data.
    </p>
  </Card>
);

const incidentsOf = ({ troubled_clusters, firing }: Overview, { problems }: Frame) =>
  findIncidents(troubled_clusters, firing, problems);

/** A tab that is kept open shows in its title how many things need attention. */
function title(overview: Overview, frame: Frame): string {
  const incidents = incidentsOf(overview, frame).filter(
    ({ clusters, alerts }) => clusters.length > 0 || alerts.some((alert) => !alert.is_silenced),
  );
  const count = incidents.length + failuresOf(frame).length;
  return count > 0 ? `(${count}) Overview` : 'Overview';
}

function OverviewPage(overview: Overview) {
  const { totals, clusters, market, beginning } = overview;
  const { frame } = useView();
  const stale = failuresOf(frame).filter(({ feed }) => feed).length;
  const isEmpty = !market && !frame.has_clusters;
  return (
    <>
      <h1 class="unseen">Overview</h1>
      {totals && <FleetTotals {...totals} />}
      <Attention incidents={incidentsOf(overview, frame)} />
      {beginning && <NewLedger {...beginning} />}
      {isEmpty && !beginning && <NothingYet />}
      <Toolbar />
      {frame.has_clusters && (
        <Section id="clusters" title="Clusters" note="Each cluster's state now, and its figures over the window.">
          <ClusterCards clusters={clusters} />
        </Section>
      )}
      {market && <IndexSection priceIndex={market.index} />}
      {market && (
        <MarketAtAGlance market={market}>
          {/* People have links to the table of all GPUs under this name. */}
          <p id="stock">
            <PageLink to="gpus">Every model in one table, to search and compare</PageLink>
          </p>
        </MarketAtAGlance>
      )}
      {/* People have links to the feeds under this name. */}
      <p id="collector" class="note">
        {stale > 0 && `${counted(stale, 'feed')} ${stale === 1 ? 'is' : 'are'} stale. `}
        <PageLink to="sources">Each feed's freshness, errors and gaps</PageLink>
      </p>
    </>
  );
}

export const overviewPage: Page<Overview> = {
  path: '',
  uses: { filters: FILTERS, hasWindow: true, hasMoney: true },
  load: (scope, frame) => loadOverview(scope, frame, loadSeriesForCards),
  json: (scope, frame) => loadOverview(scope, frame, loadSeries),
  title,
  draw: (overview) => <OverviewPage {...overview} />,
};
