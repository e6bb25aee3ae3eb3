/** What is around every page and the saved report. */
import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import { RELEASE } from '../../settings/release.ts';
import { asset } from '../assets.ts';
import { addressOf, type Place, rootOf, useClock, useView, type View, ViewContext } from '../view.ts';
import { Badge } from './boxes.tsx';

export const toDocument = (html: Child): string => `<!doctype html>\n${html}\n`;

/** A live page loads its script and its style from its own server. */
function LiveAssets({ path }: { path: string }) {
  const address = (name: 'app.js' | 'style.css') =>
    `${rootOf(path)}assets/${name}?${encodeURIComponent(asset(name).digest)}`;
  return (
    <>
      <link rel="stylesheet" href={address('style.css')} />
      <script src={address('app.js')} type="module" />
    </>
  );
}

/** The saved report has both inside it, and a policy that lets it load nothing at all. */
function InlineAssets() {
  const script = asset('app.js');
  const policy = `default-src 'none'; script-src 'sha256-${script.digest}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'`;
  return (
    <>
      <meta http-equiv="content-security-policy" content={policy} />
      <style>{raw(asset('style.css').text)}</style>
      <script type="module">{raw(script.text)}</script>
    </>
  );
}

export const Document = ({ title, assets, children }: { title: string; assets: Child; children: Child }) => (
  <html lang="en">
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta name="color-scheme" content="light dark" />
      <link rel="icon" href="data:," />
      {assets}
      <title>{title}</title>
    </head>
    <body>{children}</body>
  </html>
);

/** The script fills these two in. They are outside of what it replaces, so that they outlast a refresh. */
const Freshness = () => (
  <>
    <p id="unreachable" class="notice tone-down" role="alert" hidden />
    <p id="age" class="note" />
  </>
);

const PAGES = [
  { text: 'Overview', path: '' },
  { text: 'GPUs', path: 'gpus', needs: 'has_offers' },
  { text: 'Clusters', path: 'clusters', needs: 'has_clusters' },
  { text: 'Spend', path: 'spend', needs: 'has_clusters' },
  { text: 'Claims', path: 'claims', needs: 'has_clusters' },
  { text: 'Alerts', path: 'alerts' },
  { text: 'Sources', path: 'sources' },
] as const;

function Navigation({ place }: { place: Place }) {
  const { frame } = useView();
  const section = place.path.split('/')[0]?.replace('nodes', 'clusters');
  const offered = PAGES.filter((page) => !('needs' in page) || frame[page.needs]);
  return (
    <nav aria-label="Pages">
      {offered.map(({ text, path }) => (
        <a href={addressOf(place, path)} aria-current={path === section ? 'page' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

function Body({ navigation, children }: { navigation?: Child; children: Child }) {
  const { frame, place } = useView();
  const clock = useClock();
  return (
    <>
      <header class="top">
        <b>gpuledger {frame.is_simulated && <Badge tone="degraded">simulated data</Badge>}</b>
        {place ? <Navigation place={place} /> : navigation}
        {place && <Freshness />}
      </header>
      <main data-zone={frame.window.time_zone}>{children}</main>
      <footer class="note">
        Made by gpuledger {RELEASE} at {clock(frame.now)} ({frame.window.time_zone}). Time that was not observed is
        outside every average.{' '}
        {place && (
          <a
            href={addressOf(place, `api/v1/${place.path || 'overview'}`, {
              ...place.query,
              time_zone: frame.window.time_zone,
            })}
          >
            This page as JSON
          </a>
        )}
      </footer>
    </>
  );
}

/** `navigation` is for the saved report, which has no other pages to lead to. */
export const renderPage = (view: View, title: string, content: Child, navigation?: Child): string =>
  toDocument(
    <ViewContext.Provider value={view}>
      <Document title={title} assets={view.place ? <LiveAssets path={view.place.path} /> : <InlineAssets />}>
        <Body navigation={navigation}>{content}</Body>
      </Document>
    </ViewContext.Provider>,
  );

/** The error page needs no database. It keeps refreshing like any page, and so gives way to the real one by itself. */
export const renderFailure = (path: string, message: string, waysOn?: Child): string =>
  toDocument(
    <Document title="gpuledger" assets={<LiveAssets path={path} />}>
      <header class="top">
        <b>gpuledger</b>
        <nav aria-label="Pages">
          {PAGES.map((page) => (
            <a href={rootOf(path) + page.path}>{page.text}</a>
          ))}
        </nav>
        <Freshness />
      </header>
      <main>
        <h1>This page cannot be shown</h1>
        <p id="failure" class="notice tone-down">
          {message}
        </p>
        {waysOn}
      </main>
      <footer />
    </Document>,
  );
