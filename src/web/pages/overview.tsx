import { counted } from '../../model/format.ts';
import type { Frame } from '../data/frame.ts';
import type { Overview } from '../data/overview.ts';
import { Attention, Toolbar } from '../parts/attention.tsx';
import { Card, Fold } from '../parts/boxes.tsx';
import { ClustersAtAGlance } from '../parts/clusters.tsx';
import { PageLink } from '../parts/links.tsx';
import { IndexSection } from '../parts/price-index.tsx';
import { MarketAtAGlance } from '../parts/prices.tsx';
import { StockTable } from '../parts/stock.tsx';
import { useView } from '../view.ts';

export const NothingYet = () => (
  <Card title="Nothing has been recorded yet">
    <p>
      Prices and clusters appear here after the first poll that succeeds. <code>gpuledger init</code> writes settings
      for the public price lists, <code>gpuledger import</code> loads history from a file, and{' '}
      <code>gpuledger demo</code> shows simulated data.
    </p>
  </Card>
);

/** A tab that is kept open shows in its title how many things need attention. */
export function overviewTitle({ troubled_clusters, firing }: Overview, { problems }: Frame): string {
  const count =
    troubled_clusters.length +
    problems.filter((each) => each.is_failure).length +
    firing.filter((each) => !each.is_silenced).length;
  return count > 0 ? `(${count}) Overview` : 'Overview';
}

export function OverviewPage({ troubled_clusters, clusters, firing, market }: Overview) {
  const { has_clusters, problems } = useView().frame;
  const stale = problems.filter(({ feed, is_failure }) => feed && is_failure).length;
  return (
    <>
      <h1 class="unseen">Overview</h1>
      <Attention troubled={troubled_clusters} firing={firing} />
      <Toolbar />
      {!market && !has_clusters && <NothingYet />}
      {market && <IndexSection priceIndex={market.index} />}
      {market && (
        <MarketAtAGlance market={market}>
          {market.series.some((each) => each.stock) && (
            <Fold id="stock-figures" summary="Their stock: how often, for how long, and at which hours">
              <StockTable series={market.series} />
            </Fold>
          )}
        </MarketAtAGlance>
      )}
      {has_clusters && <ClustersAtAGlance clusters={clusters} />}
      {/* People have links to the feeds under this name. */}
      <p id="collector" class="note">
        {stale > 0 && `${counted(stale, 'feed')} ${stale === 1 ? 'is' : 'are'} stale. `}
        <PageLink to="sources">Each feed's freshness, errors and gaps</PageLink>
      </p>
    </>
  );
}
