/** How long a browser takes to draw each page of the market's year. */
import { launchBrowser } from '../test/support/browser.ts';
import { shell } from '../test/support/cli.ts';
import { SETTINGS } from './defaults.ts';
import { atMost, compareTimes, ms, report } from './measure.ts';

const PATHS = ['', 'gpus/h100-sxm', 'clusters/fleet/c0', 'alerts', 'sources'];

/** The overview of a year is the heaviest: it adds up every span of 400 replicas while it reads the market. */
const WINDOWS = [
  { name: 'as it opens', query: '', targetMs: 1000 },
  { name: 'for a year', query: '?since=365d', targetMs: 1500 },
];

/** The time runs from the request until the page has been painted and its script has run, with nothing in the cache. */
async function drawMs(browser, url) {
  const page = await browser.newPage({ timezoneId: 'UTC' });
  const response = await page.goto(url);
  if (!response.ok()) throw new Error(`${url} answered ${response.status()}.`);
  await page.getByText(/^Updated/).waitFor({ state: 'attached' });
  const timeMs = await page.evaluate(async () => {
    await new Promise((resolve) => new PerformanceObserver(resolve).observe({ type: 'paint', buffered: true }));
    const [{ loadEventEnd }] = performance.getEntriesByType('navigation');
    return Math.max(loadEventEnd, ...performance.getEntriesByType('paint').map(({ startTime }) => startTime));
  });
  await page.close();
  return timeMs;
}

export async function pages({ market, cleanUp }) {
  await market.summarize();
  const server = shell({ DATABASE_URL: market.url, GPULEDGER_LISTEN: '127.0.0.1:0' }, SETTINGS, cleanUp).start('serve');
  const url = await server.address();
  const browser = await launchBrowser();
  cleanUp(() => browser.close());

  for (const { name, query, targetMs } of WINDOWS) {
    const times = await compareTimes(
      PATHS.map((path) => () => drawMs(browser, `${url}/${path}${query}`)),
      5,
    );
    const detail = PATHS.map((path, index) => `\`/${path}\` ${ms(times[index])}`).join(', ');
    report(`The slowest page to be drawn ${name}, in ms`, detail, Math.max(...times), atMost(targetMs));
  }
}
