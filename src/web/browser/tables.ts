/** Each chart's values as a table, for those who do not point at it. */
import { Idiomorph } from 'idiomorph';
import { element, factsOf, periodWriter, readingsOf } from './charts.ts';

function fill(details: Element): void {
  const facts = factsOf(details);
  const periodOf = periodWriter(facts);
  const plots = [...(details.closest('.chart')?.querySelectorAll<HTMLElement>('.plot') ?? [])];
  const hasNames = plots.some((plot) => plot.dataset.name);
  const row = (tag: string, name: string, ...cells: string[]) =>
    element('tr', ...(hasNames ? [name, ...cells] : cells).map((text) => element(tag, text)));

  const body = element('tbody');
  for (const plot of plots) {
    for (const reading of readingsOf(plot).sort(([a], [b]) => a - b))
      body.append(row('td', plot.dataset.name ?? '', periodOf(reading), reading.slice(2).join(', ')));
  }
  const head = element('thead', row('th', 'Of', `Period (${facts.timeZone})`, facts.measure));
  // Only what differs is changed, so that a selection in the table outlasts a refresh.
  if (details.lastElementChild)
    Idiomorph.morph(details.lastElementChild, [element('table', head, body)], { morphStyle: 'innerHTML' });
}

export function fillOpenTables(): void {
  for (const details of document.querySelectorAll('.values[open]')) fill(details);
}

export function offerTables(): void {
  // This event does not bubble, so it is caught on its way down.
  addEventListener(
    'toggle',
    ({ target }) => target instanceof Element && target.matches('.values[open]') && fill(target),
    true,
  );
}
