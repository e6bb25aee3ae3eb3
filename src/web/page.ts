import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { windowText } from '../model/format.ts';
import { DEMO_PREFIX } from '../model/simulated.ts';
import type { Question } from '../queries/charts.ts';
import { feedStatus } from '../queries/feeds.ts';
import { unknownNames } from '../queries/names.ts';
import { bestOfEach, type PriceRow, prices } from '../queries/prices.ts';
import { describeFilters } from '../settings/filters.ts';
import { packagePath, RELEASE } from '../settings/release.ts';
import { Html, html } from './html.ts';
import { badge } from './parts.ts';
import { clustersSection } from './sections/clusters.ts';
import { feedsSection } from './sections/feeds.ts';
import { pricesSection } from './sections/prices.ts';
import { stockSection } from './sections/stock.ts';

const MAX_FEATURED_GPUS = 12;

/** The most expensive GPUs get charts, as they are also the scarce ones. The tables have them all. */
function featuredGpus(rows: PriceRow[]): string[] {
  const priceOf = (row: PriceRow) => row.usual_price ?? row.min_price ?? 0;
  const mostExpensiveFirst = rows.toSorted((a, b) => b.currency.localeCompare(a.currency) || priceOf(b) - priceOf(a));
  return [...new Set(mostExpensiveFirst.map(({ gpu }) => gpu))].slice(0, MAX_FEATURED_GPUS);
}

/** People have links to the section on feeds under this address. */
const anchorOf = (title: string) => (title === 'Feeds' ? 'collector' : title.toLowerCase());

const asset = (name: string) => readFileSync(packagePath(`dist/web/browser/${name}`), 'utf8');

/** Returns one self-contained page. Its policy lets it run its own script, and load nothing at all. */
export async function renderReport(question: Question, controls?: Html): Promise<string> {
  const { db, window, filters } = question;
  const priceRows = bestOfEach(await prices(db, window, filters, 1, question.currency));
  const featured = featuredGpus(priceRows);
  const sections = Object.entries({
    Prices: await pricesSection(question, priceRows, featured),
    Stock: await stockSection(question, featured),
    Clusters: await clustersSection(question),
    Feeds: await feedsSection(question),
  });
  const warnings = await unknownNames(db, ['offers', 'clusters'], filters);
  const missing = [...new Set(priceRows.flatMap((row) => row.missing_sources ?? []))];
  if (missing.length > 0) warnings.push(`These sources are stale, so their offers are missing: ${missing.join(', ')}.`);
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
    <nav>${sections.map(([title]) => html`<a href="#${anchorOf(title)}">${title}</a>`)}</nav>
  </header>
  ${controls}
  ${warnings.map((warning) => html`<p class="card warning">${warning}</p>`)}
  <main>${sections.map(([title, body]) => html`<section id="${anchorOf(title)}"><h2>${title}</h2>${body}</section>`)}</main>
  <footer class="note">Made by gpuledger ${RELEASE}. Time that was not observed is outside every average.</footer>
  <script>${new Html(script)}</script>
</body>
</html>
`.source;
}
