/** The saved report: the parts of the live pages, in one file that loads nothing. */
import { windowText } from '../model/format.ts';
import { firingAlerts } from '../queries/alerts.ts';
import { UPPER_BOUND_NOTE } from '../queries/clusters.ts';
import { bestOfEach } from '../queries/prices.ts';
import { prices } from '../questions/declared/prices.ts';
import { reliability } from '../questions/declared/reliability.ts';
import type { ScopeWithSettings } from '../questions/question.ts';
import { describeFilters } from '../settings/filters.ts';
import { choicesWith } from './address.ts';
import { loadAlertHistory } from './data/alerts.ts';
import { loadClusters, needsAttention } from './data/fleet.ts';
import { loadFrame } from './data/frame.ts';
import { loadFleetHistory } from './data/history.ts';
import { findIncidents } from './data/incidents.ts';
import { loadListing } from './data/listing.ts';
import { listStock, loadMarket, loadStock } from './data/market.ts';
import { loadSeries } from './data/series.ts';
import { loadSources } from './data/sources.ts';
import { loadSpend } from './data/spend.ts';
import { MOST_ROWS_AT_FIRST } from './limits.ts';
import { AlertHistory } from './pages/alerts.tsx';
import { NothingYet } from './pages/overview.tsx';
import { FeedsSection } from './pages/sources.tsx';
import { Attention } from './parts/attention.tsx';
import { Card, Fold, Section } from './parts/boxes.tsx';
import { ClusterCards, Failures, GpuErrors, ReplicaTimeline } from './parts/clusters.tsx';
import { Toolbar } from './parts/controls.tsx';
import { renderPage } from './parts/page.tsx';
import { IndexSection } from './parts/price-index.tsx';
import { MarketAtAGlance } from './parts/prices.tsx';
import { QuestionTable } from './parts/question-table.tsx';
import { SpendCards } from './parts/spend.tsx';
import { StockCharts, StockTable } from './parts/stock.tsx';

export async function renderReport(asked: ScopeWithSettings): Promise<string> {
  // The file has no links that could load more, so it reads its long lists whole.
  const scope = { ...asked, choices: choicesWith({ all: ['outages', 'errors', 'alerts'] }) };
  const frame = await loadFrame(scope);
  const clusters = frame.has_clusters ? await loadClusters(scope) : [];
  const market = frame.has_offers ? await loadMarket(scope, loadSeries) : null;
  const bestPrices = market && (await loadListing(scope, 'prices', prices, { rows: bestOfEach(market.prices) }));
  const stock = market?.series.some((each) => each.stock) ? await loadStock(scope, market.featured) : null;
  const stockFigures = market && (await listStock(scope, market.series));
  const history = clusters.length > 0 ? await loadFleetHistory(scope) : null;
  const spend = frame.has_clusters ? await loadSpend(scope, ['provider', 'contract', 'month', 'replica']) : null;
  const providers = spend && (await loadListing(scope, 'providers', reliability, { flags: { per: 'provider' } }));
  // A report may be sent to others, so it tells of no cluster that its filters leave out.
  const incidents = findIncidents(clusters.filter(needsAttention), await firingAlerts(scope.db), frame.problems);
  const ended = await loadAlertHistory(scope);
  const sources = await loadSources(scope);

  const content = (
    <>
      <h1>Report</h1>
      <p class="note">{[windowText(scope.window), describeFilters(scope.filters)].filter(Boolean).join(' · ')}</p>
      <Toolbar />
      <Attention incidents={incidents} />
      {!market && !frame.has_clusters && <NothingYet />}
      {market && <IndexSection priceIndex={market.index} />}
      {market && bestPrices && (
        <MarketAtAGlance market={market}>
          <Fold id="stock" summary="The prices of every GPU, in each market">
            <QuestionTable
              of={bestPrices}
              limit={MOST_ROWS_AT_FIRST}
              show={[
                'gpu',
                'market',
                'best',
                'extras',
                'against_usual',
                'usual',
                'lowest',
                'provider',
                'gpus',
                'term',
                'source',
              ]}
            />
          </Fold>
        </MarketAtAGlance>
      )}
      {market && stock && stockFigures && (
        <Section id="stock-over-time" title="Stock">
          <StockCharts
            series={market.featured.flatMap((gpu) => market.series.filter((each) => each.gpu === gpu))}
            stock={stock}
          />
          <Fold id="stock-figures" summary="How often, for how long, and at which hours">
            <StockTable of={stockFigures} />
          </Fold>
        </Section>
      )}
      {frame.has_clusters && (
        <Section id="clusters" title="Clusters" note="Each cluster's state now, and its figures over the window.">
          <ClusterCards clusters={clusters} />
          {history && <ReplicaTimeline history={history} />}
          {history && <Failures history={history} withClusters />}
          {history && <GpuErrors history={history} withClusters />}
        </Section>
      )}
      {spend && (
        <Section id="spend" title="Spend">
          <SpendCards {...spend} />
          {providers && providers.total > 0 && (
            <Card title="How reliable each provider was">
              <QuestionTable
                of={providers}
                which="least reliable"
                notes={(shown) => [shown.some((row) => !row.reports_faults) && UPPER_BOUND_NOTE]}
              />
            </Card>
          )}
        </Section>
      )}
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
