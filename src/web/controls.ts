/** The live page's form, and the reading of what it sends. */
import { UsageError } from '../model/errors.ts';
import type { WindowRequest } from '../queries/window.ts';
import { splitNames } from '../settings/fields.ts';
import { parseSettings } from '../settings/file.ts';
import { FILTERS, type Filter, type Filters, filtersSchema } from '../settings/filters.ts';
import { type Html, html } from './html.ts';

const WINDOWS = {
  '': '30 days',
  '1h': '1 hour',
  '24h': '24 hours',
  '7d': '7 days',
  '90d': '90 days',
  '365d': '1 year',
};

export function readQuery(query: URLSearchParams): { window: WindowRequest; filters: Filters } {
  if (query.toString().includes('%00')) throw new UsageError('The address has a NUL in it.');
  const one = (name: string) => query.get(name) || undefined;
  const given = FILTERS.map(({ name }) => [name, query.getAll(name).flatMap(splitNames).join() || undefined]);
  return {
    window: { since: one('since'), until: one('until'), timeZone: one('time_zone') },
    filters: parseSettings(filtersSchema, Object.fromEntries(given), 'The address'),
  };
}

function optionsOf({ choices = [] }: Filter): Record<string, string> {
  return { '': 'any', ...Object.fromEntries(choices.map((choice) => [choice, choice.replace('_', '-')])) };
}

/** Each filter that has a few choices gets a select, and the GPUs get boxes. The others stay as the address has them. */
export function controls(query: URLSearchParams, gpus: string[]): Html {
  function select(label: string, name: string, options: Record<string, string>): Html {
    const chosen = query.get(name) ?? '';
    const all = new Map([['', options['']], ...Object.entries(options)]);
    if (!all.has(chosen)) all.set(chosen, chosen);
    const option = ([value, text]: [string, string | undefined]) =>
      html`<option value="${value}" ${value === chosen && 'selected'}>${text}</option>`;
    return html`<label>${label}<select name="${name}">${[...all].map(option)}</select></label>`;
  }
  const selectable = FILTERS.filter(({ choices }) => choices);
  const chosenGpus = query.getAll('gpus').flatMap(splitNames);
  const box = (gpu: string) =>
    html`<label><input type="checkbox" name="gpus" value="${gpu}" ${chosenGpus.includes(gpu) && 'checked'}>${gpu}</label>`;
  const shown = ['since', 'gpus', ...selectable.map(({ name }) => name)];
  const others = [...query].filter(([name]) => !shown.includes(name));

  return html`<form class="card controls">
    ${select('Window', 'since', WINDOWS)}
    ${selectable.map((filter) => select(filter.label, filter.name, optionsOf(filter)))}
    <details><summary>GPUs: ${chosenGpus.join(', ') || 'all'}</summary><div>${[...new Set([...chosenGpus, ...gpus])].map(box)}</div></details>
    ${others.map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}
    <button>Show</button>
  </form>`;
}
