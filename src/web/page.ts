import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { DEMO_PREFIX } from '../demo/settings.ts';
import { windowText } from '../model/format.ts';
import { feedStatus } from '../queries/feeds.ts';
import { describeFilters } from '../queries/filters.ts';
import { unknownNames } from '../queries/names.ts';
import { type PriceRow, prices } from '../queries/offers.ts';
import { packagePath, RELEASE } from '../settings/release.ts';
import { Html, html } from './html.ts';
import { badge, type Scope } from './parts.ts';
import { clustersSection } from './sections/clusters.ts';
import { collectorSection } from './sections/feeds.ts';
import { pricesSection } from './sections/prices.ts';
import { stockSection } from './sections/stock.ts';

const MAX_FEATURED_GPUS = 12;

/** The GPUs that get charts: the dearest, which are also the scarce ones. The tables have them all. */
function featuredGpus(rows: PriceRow[]): string[] {
  const dearestFirst = rows.toSorted(
    (a, b) => b.currency.localeCompare(a.currency) || (b.usual_price ?? 0) - (a.usual_price ?? 0),
  );
  return [...new Set(dearestFirst.map(({ gpu }) => gpu))].slice(0, MAX_FEATURED_GPUS);
}

const asset = (name: string) => readFileSync(packagePath(`dist/web/browser/${name}`), 'utf8');

/** One self-contained page. Its policy lets it run its own script, and load nothing at all. */
export async function renderReport(scope: Scope, controls?: Html): Promise<string> {
  const { db, window, filters } = scope;
  const priceRows = await prices(db, window, filters, 1);
  const featured = featuredGpus(priceRows);
  const sections = Object.entries({
    Prices: await pricesSection(scope, priceRows, featured),
    Stock: await stockSection(scope, featured),
    Clusters: await clustersSection(scope),
    Collector: await collectorSection(scope),
  });
  const mistakes = await unknownNames(db, ['offers', 'clusters'], filters);
  const isSimulated = (await feedStatus(db)).some(({ source }) => source.startsWith(DEMO_PREFIX));

  const script = asset('main.js');
  const policy = `default-src 'none'; script-src 'sha256-${hash('sha256', script, 'base64')}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'self'`;
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="content-security-policy" content="${policy}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <link rel="icon" href="data:,">
  <title>gpuledger report</title>
  <style>${new Html(asset('style.css'))}</style>
</head>
<body>
  <header class="top">
    <div>
      <h1>gpuledger ${isSimulated && badge('degraded', 'simulated data')}</h1>
      <p class="note">${[windowText(window), describeFilters(filters)].filter(Boolean).join(' · ')}</p>
    </div>
    <nav>${sections.map(([title]) => html`<a href="#${title.toLowerCase()}">${title}</a>`)}</nav>
  </header>
  ${controls}
  ${mistakes.map((mistake) => html`<p class="card warning">${mistake}</p>`)}
  <main>${sections.map(([title, body]) => html`<section id="${title.toLowerCase()}"><h2>${title}</h2>${body}</section>`)}</main>
  <footer class="note">Made by gpuledger ${RELEASE}. Time that was not observed is outside every average.</footer>
  <script>${new Html(script)}</script>
</body>
</html>
`.source;
}
