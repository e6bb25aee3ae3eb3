/** The live page's form, and the reading of what it sends. */
import { UsageError } from '../model/errors.ts';
import { MARKETS } from '../model/offer.ts';
import { type OfferFilters, splitNames } from '../queries/filters.ts';
import type { WindowRequest } from '../queries/window.ts';
import { type Html, html } from './html.ts';
import { marketName } from './parts.ts';

const WINDOWS = {
  '': '30 days',
  '1h': '1 hour',
  '24h': '24 hours',
  '7d': '7 days',
  '90d': '90 days',
  '365d': '1 year',
};
const GPU_COUNTS = { '': 'any', 2: '2 or more', 4: '4 or more', 8: '8 or more', 16: '16 or more' };

export function readQuery(query: URLSearchParams): { window: WindowRequest; filters: OfferFilters } {
  if (query.toString().includes('%00')) throw new UsageError('The address has a NUL in it.');
  const one = (name: string) => query.get(name) || undefined;
  const many = (name: string) => {
    const names = query.getAll(name).flatMap(splitNames);
    return names.length > 0 ? names : undefined;
  };
  const [count, multiNode] = [one('min_gpu_count'), one('multi_node')];
  if (count && !/^\d{1,6}$/.test(count)) throw new UsageError('min_gpu_count must be a whole number.');
  if (multiNode && !['true', 'false'].includes(multiNode)) throw new UsageError('multi_node must be true or false.');
  return {
    window: { since: one('since'), until: one('until'), timeZone: one('time_zone') },
    filters: {
      gpus: many('gpus'),
      markets: many('markets')?.map((market) => market.replace('-', '_')),
      providers: many('providers'),
      regions: many('regions'),
      countries: many('countries'),
      sources: many('sources'),
      min_gpu_count: count ? Number(count) : undefined,
      multi_node: multiNode ? multiNode === 'true' : undefined,
    },
  };
}

export function controls(query: URLSearchParams, gpus: string[]): Html {
  function select(label: string, name: string, options: Record<string, string>): Html {
    const chosen = query.get(name) ?? '';
    const all = new Map([['', options['']], ...Object.entries(options)]);
    if (!all.has(chosen)) all.set(chosen, chosen);
    const option = ([value, text]: [string, string | undefined]) =>
      html`<option value="${value}" ${value === chosen && 'selected'}>${text}</option>`;
    return html`<label>${label}<select name="${name}">${[...all].map(option)}</select></label>`;
  }
  const chosenGpus = query.getAll('gpus').flatMap(splitNames);
  const box = (gpu: string) =>
    html`<label><input type="checkbox" name="gpus" value="${gpu}" ${chosenGpus.includes(gpu) && 'checked'}>${gpu}</label>`;
  const others = [...query].filter(([name]) => !['since', 'markets', 'min_gpu_count', 'gpus'].includes(name));

  return html`<form class="card controls">
    ${select('Window', 'since', WINDOWS)}
    ${select('Market', 'markets', { '': 'all', ...Object.fromEntries(MARKETS.map((market) => [market, marketName(market)])) })}
    ${select('GPUs per offer', 'min_gpu_count', GPU_COUNTS)}
    <details><summary>GPUs: ${chosenGpus.join(', ') || 'all'}</summary><div>${[...new Set([...chosenGpus, ...gpus])].map(box)}</div></details>
    ${others.map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}
    <button>Show</button>
  </form>`;
}
