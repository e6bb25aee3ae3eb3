/** Reads what the server has written into a chart. */
import { type ChartFacts, type Reading, unpackReadings } from '../charts/readings.ts';

export const closest = (event: Event, selector: string): HTMLElement | null =>
  event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;

export const factsOf = (inChart: Element): ChartFacts =>
  JSON.parse(inChart.closest<HTMLElement>('.chart')?.dataset.chart ?? '');

export const readingsOf = (plot: HTMLElement): Reading[] => unpackReadings(plot.dataset.readings ?? '');

/** Returns the time at a place on the screen. */
export function timeAt(plot: HTMLElement, clientX: number): number {
  const { since, until } = factsOf(plot);
  const { left, width } = plot.getBoundingClientRect();
  return since + (until - since) * Math.min(Math.max((clientX - left) / width, 0), 1);
}

/** Returns the function that words a period of this chart, cut to the chart's window. */
export function periodWriter({ since, until, timeZone, isClock }: ChartFacts): (reading: Reading) => string {
  const hour = (count: number) => `${String(count).padStart(2, '0')}:00`;
  // Swedish has the order of ISO 8601, in which the server writes its times too.
  const clock = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  return ([from, to]) =>
    isClock
      ? `${hour(from)} to ${hour(to)}`
      : `${clock.format(Math.max(from, since))} to ${clock.format(Math.min(to, until))}`;
}

/** Elements are made one by one, so that a provider's text stays text. */
export function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
