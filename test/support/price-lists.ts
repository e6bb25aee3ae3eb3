/** Made-up daily lists in the form that gpurentalprices publishes, and a server on loopback that holds them. */
import { DAY_MS, HOUR_MS } from '../../src/model/duration.ts';
import { serveHttp } from './provider.ts';

export const row = (more) => ({
  provider: 'lambda',
  gpu: 'h100-sxm',
  vram_gb: 80,
  usd_hr: 2,
  kind: 'on-demand',
  ...more,
});

export const listOf = (at, offers) => ({ date: at.toJSON().slice(0, 10), generated_at: at.toJSON(), offers });

/** Returns a list for each day, oldest first. The last is an hour old, and `rowsOf` is told each one's age in days. */
export function dailyLists(days, rowsOf = (age) => [row({ usd_hr: 2 + age })]) {
  const latestMs = Date.now() - HOUR_MS;
  const ages = Array.from({ length: days }, (_, index) => days - 1 - index);
  return ages.map((age) => listOf(new Date(latestMs - age * DAY_MS), rowsOf(age)));
}

/** The test may change `lists`, and `intercept` may answer in their place. `days` has each day that was asked for. */
export async function servePriceLists(lists) {
  const site = { lists, days: [], intercept: () => undefined };
  const base_url = await serveHttp(async ({ url }) => {
    const day = /snapshots\/(.*)\.json/.exec(url)?.[1];
    if (day) site.days.push(day);
    const body = day ? site.lists.find(({ date }) => date === day) : site.lists.at(-1);
    return (await site.intercept(day)) ?? (body ? { body } : { status: 404, body: '404: Not Found' });
  });
  return Object.assign(site, { source: { type: 'gpurentalprices', base_url, requests_per_second: 5000 } });
}
