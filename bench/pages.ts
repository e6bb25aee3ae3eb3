/** How long a browser takes to draw each page, how large those are, and how a year of 4,000 nodes is sent as JSON. */
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { DateTime } from 'luxon';
import { launchBrowser } from '../test/support/browser.ts';
import { shell } from '../test/support/cli.ts';
import { SETTINGS } from './defaults.ts';
import { atMost, compareTimes, mention, ms, report, round } from './measure.ts';
import { PROBE, peakMb, retainedMb } from './processes.ts';

/** In the large fleet, this cluster has 4,000 nodes. */
const CLUSTER = 'clusters/fleet/c0';
const CLAIM = `claims/fleet/${DateTime.utc().minus({ months: 1 }).toFormat('yyyy-MM')}`;
const FLEET_PATHS = ['', 'clusters', CLUSTER, 'spend', 'claims', CLAIM, 'alerts', 'sources'];
const MARKET_PATHS = ['gpus', 'gpus?compare=H100,H200,B200,A100', 'gpus/h100', 'gpus/h100-sxm'];
const WINDOWS = { 'as it opens': '', 'for a year': 'since=365d' };

async function serve(ledger, cleanUp) {
  const variables = { DATABASE_URL: ledger.url, GPULEDGER_LISTEN: '127.0.0.1:0', ...PROBE };
  const server = shell(variables, SETTINGS, cleanUp).start('serve');
  return { server, url: await server.address() };
}

/** A new window of Chromium keeps two cores busy for most of a second, even if it is never sent to any page. */
const WINDOW_OPENING_MS = 1000;

/** The time runs from the request until the page has been painted and its script has run, with nothing in the cache. */
async function drawMs(browser, url) {
  const page = await browser.newPage({ timezoneId: 'UTC' });
  await sleep(WINDOW_OPENING_MS);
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
  await large_fleet.summarize();
  const browser = await launchBrowser();
  cleanUp(() => browser.close());
  const histories = [
    { name: 'the market', ledger: market, paths: [...FLEET_PATHS, ...MARKET_PATHS] },
    { name: '5,000 nodes', ledger: large_fleet, paths: FLEET_PATHS },
  ];

  for (const { name, ledger, paths: others } of histories) {
    const [node] = await ledger.column('select min(node_id) from replicas_now');
    const paths = [...others, `nodes/fleet/${node}`];
    const { url } = await serve(ledger, cleanUp);
    const detailOf = (texts) => paths.map((path, index) => `\`/${path}\` ${texts[index]}`).join(', ');
    for (const [window, query] of Object.entries(WINDOWS)) {
      const addresses = paths.map((path) => `${url}/${path}${path.includes('?') ? '&' : '?'}${query}`);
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

/** Asks for gzip. After every 10 MB it stops reading until `meanwhile` is done, so the server must wait for it. */
async function read(url, meanwhile) {
  const startedAt = performance.now();
  const [response] = await once(get(url, { headers: { 'accept-encoding': 'gzip' } }), 'response');
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}.`);
  let firstByteMs = null;
  let bytes = 0;
  for await (const chunk of response.pipe(createGunzip())) {
    firstByteMs ??= performance.now() - startedAt;
    if ((bytes % 10e6) + chunk.length >= 10e6) await meanwhile?.();
    bytes += chunk.length;
  }
  return { firstByteMs, size: `${round(bytes / 1e6)} MB of JSON` };
}

export async function largeJson({ large_fleet, cleanUp }) {
  const { server, url } = await serve(large_fleet, cleanUp);
  const addressOf = (since) => `${url}/api/v1/${CLUSTER}?since=${since}`;
  await kilobytesAt(`${url}/api/v1/alerts`);
  const idleMb = peakMb(server);
  const { firstByteMs, size } = await read(addressOf('365d'));
  report("The first byte of a year of 4,000 nodes' JSON, in ms", size, firstByteMs, atMost(1000));
  mention('The growth of the process, in MB', 'most of it is garbage', peakMb(server) - idleMb);

  async function mostRetainedMb(since) {
    const probes = [];
    await read(addressOf(since), async () => probes.push(await retainedMb(server, 3)));
    return Math.max(...probes);
  }
  const quarter = await mostRetainedMb('91d');
  const year = await mostRetainedMb('365d');
  const detail = `${round(year)} MB against ${round(quarter)} MB`;
  report('The most that it retains meanwhile, against a quarter of the year', detail, year / quarter, atMost(1.1));
}
