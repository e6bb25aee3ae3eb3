/** How long a browser takes to draw each page, how large those are, and how a year of 4,000 nodes is sent as JSON. */
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { DateTime } from 'luxon';
import { launchBrowser } from '../test/support/browser.ts';
import { shell } from '../test/support/cli.ts';
import { SETTINGS } from './defaults.ts';
import { atMost, compareTimes, ms, report, round } from './measure.ts';
import { peakMb } from './processes.ts';

/** In the large fleet, this cluster has 4,000 nodes. */
const CLUSTER = 'clusters/fleet/c0';
const CLAIM = `claims/fleet/${DateTime.utc().minus({ months: 1 }).toFormat('yyyy-MM')}`;
const FLEET_PATHS = ['', CLUSTER, CLAIM, 'alerts', 'sources'];
const WINDOWS = { 'as it opens': '', 'for a year': '?since=365d' };

async function serve(ledger, cleanUp) {
  const server = shell({ DATABASE_URL: ledger.url, GPULEDGER_LISTEN: '127.0.0.1:0' }, SETTINGS, cleanUp).start('serve');
  return { server, url: await server.address() };
}

/** The time runs from the request until the page has been painted and its script has run, with nothing in the cache. */
async function drawMs(browser, url) {
  const page = await browser.newPage({ timezoneId: 'UTC' });
  const response = await page.goto(url);
  if (!response.ok()) throw new Error(`${url} answered ${response.status()}.`);
  // A claim has no script.
  if (!url.includes(CLAIM)) await page.getByText(/^Updated/).waitFor({ state: 'attached' });
  const timeMs = await page.evaluate(async () => {
    await new Promise((resolve) => new PerformanceObserver(resolve).observe({ type: 'paint', buffered: true }));
    const [{ loadEventEnd }] = performance.getEntriesByType('navigation');
    return Math.max(loadEventEnd, ...performance.getEntriesByType('paint').map(({ startTime }) => startTime));
  });
  await page.close();
  return timeMs;
}

const kilobytesAt = async (url) => (await (await fetch(url)).arrayBuffer()).byteLength / 1000;

export async function pages({ market, large_fleet, cleanUp }) {
  await market.summarize();
  const browser = await launchBrowser();
  cleanUp(() => browser.close());
  const histories = [
    { name: 'the market', ledger: market, paths: [...FLEET_PATHS, 'gpus/h100-sxm'] },
    { name: '5,000 nodes', ledger: large_fleet, paths: FLEET_PATHS },
  ];

  for (const { name, ledger, paths } of histories) {
    const { url } = await serve(ledger, cleanUp);
    const detailOf = (texts) => paths.map((path, index) => `\`/${path}\` ${texts[index]}`).join(', ');
    for (const [window, query] of Object.entries(WINDOWS)) {
      const addresses = paths.map((path) => `${url}/${path}${query}`);
      const times = await compareTimes(
        addresses.map((address) => () => drawMs(browser, address)),
        5,
      );
      const sizes = await Promise.all(addresses.map(kilobytesAt));
      report(`The slowest page on ${name} ${window}, in ms`, detailOf(times.map(ms)), Math.max(...times), atMost(1000));
      report('The largest of those, in kB of HTML', detailOf(sizes.map(round)), Math.max(...sizes), atMost(500));
    }
  }
}

/** The reader asks for gzip, and stops for a while after its first megabyte, so the server must wait for it. */
async function readSlowly(url) {
  const startedAt = performance.now();
  const [response] = await once(get(url, { headers: { 'accept-encoding': 'gzip' } }), 'response');
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}.`);
  let firstByteMs = null;
  let bytes = 0;
  for await (const chunk of response.pipe(createGunzip())) {
    firstByteMs ??= performance.now() - startedAt;
    if (bytes < 1e6 && bytes + chunk.length >= 1e6) await sleep(5000);
    bytes += chunk.length;
  }
  return { firstByteMs, megabytes: bytes / 1e6 };
}

export async function largeJson({ large_fleet, cleanUp }) {
  async function measure(since) {
    const { server, url } = await serve(large_fleet, cleanUp);
    await kilobytesAt(`${url}/api/v1/alerts`);
    const idleMb = peakMb(server);
    const answer = await readSlowly(`${url}/api/v1/${CLUSTER}?since=${since}`);
    const peak = peakMb(server);
    await server.stop();
    const text = `${round(answer.megabytes)} MB of JSON took ${round(peak - idleMb)} MB more memory`;
    return { ...answer, peak, text };
  }
  const quarter = await measure('91d');
  const year = await measure('365d');
  report("The first byte of a year of 4,000 nodes' JSON, in ms", year.text, year.firstByteMs, atMost(1000));
  report('Its peak memory, against a quarter of the year', quarter.text, year.peak / quarter.peak, atMost(1.25));
}
