/** Keeps a page current, and moves between its views, without losing the reader's place. */
import { closest } from './charts.ts';
import { morphInto, resetForms } from './morph.ts';

const REFRESH_MS = 15_000;
/** A page waits for its refresh for longer than the server lets one query run. */
const PATIENCE_MS = 45_000;
/** A live form is sent when typing has paused for so long. */
const TYPING_PAUSE_MS = 150;

function ageText(ageMs: number): string {
  const seconds = Math.max(0, Math.floor(ageMs / 1000));
  if (seconds < 60) return `${seconds}s`;
  return seconds < 3600
    ? `${Math.floor(seconds / 60)}m`
    : `${Math.floor(seconds / 3600)}h ${Math.floor(seconds / 60) % 60}m`;
}

function addressOf(form: HTMLFormElement): URL {
  const address = new URL(location.pathname, location.href);
  for (const [name, value] of new FormData(form)) if (value) address.searchParams.append(name, String(value));
  return address;
}

/** Returns the function that goes to another view of this page. */
export function keepLive(onChange: () => void): (address: URL) => void {
  let loadedAtMs = Date.now();
  let triedAtMs = Date.now();
  let shownQuery = location.search;
  let loading: AbortController | null = null;

  function say(problem: string | null): void {
    const notice = document.getElementById('unreachable');
    const text =
      problem &&
      `${problem} What you see is from ${new Date(loadedAtMs).toLocaleTimeString()}, and may be out of date.`;
    // A screen reader would announce it again if it were written again.
    if (notice && notice.textContent !== (text ?? '')) Object.assign(notice, { hidden: !text, textContent: text });
  }

  async function load(): Promise<void> {
    loading?.abort();
    const own = new AbortController();
    loading = own;
    triedAtMs = Date.now();
    const query = location.search;
    document.body.ariaBusy = String(query !== shownQuery);
    try {
      const response = await fetch(location.href, {
        signal: AbortSignal.any([own.signal, AbortSignal.timeout(PATIENCE_MS)]),
      });
      const page = new DOMParser().parseFromString(await response.text(), 'text/html');
      // A page that is itself a failure has nothing worth keeping.
      const failure = !document.getElementById('failure') && page.getElementById('failure')?.textContent;
      if (failure || !page.getElementById('age')) return say(failure || `The server answered ${response.status}.`);
      morphInto(page, query !== shownQuery);
      loadedAtMs = Date.now();
      shownQuery = query;
      say(null);
      onChange();
    } catch {
      if (!own.signal.aborted) say('The server cannot be reached.');
    } finally {
      if (loading === own) {
        loading = null;
        document.body.ariaBusy = 'false';
      }
    }
  }

  function tick(): void {
    const age = document.getElementById('age');
    if (age) age.textContent = `Updated ${ageText(Date.now() - loadedAtMs)} ago`;
    // A tab that is out of sight refreshes less often, which is enough for the count in its title.
    if (!loading && Math.abs(Date.now() - triedAtMs) >= (document.hidden ? 4 : 1) * REFRESH_MS) void load();
  }

  function go(address: URL): void {
    if (address.search !== location.search) history.pushState(null, '', address);
    void load();
  }

  addEventListener('click', (event) => {
    const link = closest(event, 'a[data-view]');
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
      return;
    event.preventDefault();
    resetForms();
    go(new URL(link.href));
  });
  addEventListener('submit', (event) => {
    if (!(event.target instanceof HTMLFormElement && event.target.matches('[data-view]'))) return;
    event.preventDefault();
    go(addressOf(event.target));
  });
  let typing = 0;
  addEventListener('input', ({ target }) => {
    const form = target instanceof HTMLInputElement ? target.form : null;
    if (!form?.matches('[data-live]')) return;
    // A page that is on its way knows nothing of this change, and would take it back.
    loading?.abort();
    triedAtMs = Date.now();
    clearTimeout(typing);
    typing = setTimeout(() => {
      history.replaceState(null, '', addressOf(form));
      void load();
    }, TYPING_PAUSE_MS);
  });
  addEventListener('popstate', () => {
    // A field that is being typed in keeps its text, but after a step back it must say what the page shows.
    document.querySelector<HTMLElement>('[data-live] :focus')?.blur();
    resetForms();
    if (location.search !== shownQuery || loading) void load();
  });
  document.addEventListener('visibilitychange', tick);
  setInterval(tick, 1000);
  tick();

  // The server draws the next pages in this browser's zone. If it did not know that for this one, it is drawn again.
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store is not there on a page that is served without TLS
  document.cookie = `gpuledger_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;
  const isChosen = new URLSearchParams(location.search).get('time_zone');
  if (!isChosen && document.querySelector('main')?.dataset.zone !== zone) void load();
  return go;
}
