/** The saved report: the parts of the live pages, in one file that loads nothing. */
import { windowText } from '../model/format.ts';
import { endedAlerts, firingAlerts } from '../queries/alerts.ts';
import type { ScopeWithSettings } from '../questions/question.ts';
import { describeFilters } from '../settings/filters.ts';
import { loadClusters, needsAttention } from './data/fleet.ts';
import { loadFrame } from './data/frame.ts';
import { loadFleetHistory } from './data/history.ts';
import { loadMarket, loadStock } from './data/market.ts';
import { loadSources } from './data/sources.ts';
import { loadSpend } from './data/spend.ts';
import { AlertHistory } from './pages/alerts.tsx';
import { NothingYet } from './pages/overview.tsx';
import { FeedsSection } from './pages/sources.tsx';
import { Attention, Toolbar } from './parts/attention.tsx';
import { Fold, Section } from './parts/boxes.tsx';
import { ClustersAtAGlance, Failures, GpuErrors, ReplicaTimeline } from './parts/clusters.tsx';
import { renderPage } from './parts/page.tsx';
import { IndexSection } from './parts/price-index.tsx';
import { MarketAtAGlance } from './parts/prices.tsx';
import { SpendSection } from './parts/spend.tsx';
import { StockCharts, StockTable } from './parts/stock.tsx';

export async function renderReport(scope: ScopeWithSettings): Promise<string> {
  const frame = await loadFrame(scope);
  const clusters = frame.has_clusters ? await loadClusters(scope) : [];
  const market = frame.has_offers ? await loadMarket(scope) : null;
  const stock = market?.series.some((each) => each.stock) ? await loadStock(scope, market.featured) : null;
  const history = clusters.length > 0 ? await loadFleetHistory(scope, ['outages', 'errors']) : null;
  const spend = frame.has_clusters ? await loadSpend(scope) : null;
  const firing = await firingAlerts(scope.db);
  const ended = await endedAlerts(scope.db, scope.window);
  const sources = await loadSources(scope);

  const content = (
    <>
      <h1>Report</h1>
      <p class="note">{[windowText(scope.window), describeFilters(scope.filters)].filter(Boolean).join(' · ')}</p>
      <Toolbar />
      {/* A report may be sent to others, so it tells of no cluster that its filters leave out. */}
      <Attention troubled={clusters.filter(needsAttention)} firing={firing} />
      {!market && !frame.has_clusters && <NothingYet />}
      {market && <IndexSection priceIndex={market.index} />}
      {market && <MarketAtAGlance market={market} />}
      {market && stock && (
        <Section id="stock-over-time" title="Stock">
          <StockCharts
            series={market.featured.flatMap((gpu) => market.series.filter((each) => each.gpu === gpu))}
            stock={stock}
          />
          <Fold id="stock-figures" summary="How often, for how long, and at which hours">
            <StockTable series={market.series} />
          </Fold>
        </Section>
      )}
      {frame.has_clusters && (
        <ClustersAtAGlance clusters={clusters}>
          {history && <ReplicaTimeline history={history} />}
          {history && <Failures history={history} withClusters />}
          {history && <GpuErrors history={history} withClusters />}
        </ClustersAtAGlance>
      )}
      {spend && <SpendSection {...spend} />}
      {ended.total > 0 && (
        <Section id="alerts" title="Past alerts">
          <AlertHistory history={ended} />
        </Section>
      )}
      <FeedsSection {...sources} />
    </>
  );
  const navigation = (
    <nav aria-label="Sections">
      {Boolean(market?.index?.rows.length) && <a href="#index">Index</a>}
      {market && <a href="#prices">GPUs</a>}
      {stock && <a href="#stock-over-time">Stock</a>}
      {frame.has_clusters && <a href="#clusters">Clusters</a>}
      {spend && <a href="#spend">Spend</a>}
      <a href="#collector">Feeds</a>
    </nav>
  );
  return renderPage({ frame, place: null }, 'gpuledger report', content, navigation);
}
