import { closest, element, factsOf, periodWriter, readingsOf, timeAt } from './charts.ts';
import { cellAt } from './node-map.ts';

const MAX_LINES = 12;
/** A short outage in a long window is thinner than a pixel, and must still be found. */
const REACH_PX = 2;
const OFFSET_PX = 14;

function linesAt(plot: HTMLElement, clientX: number): string[] {
  const facts = factsOf(plot);
  const time = timeAt(plot, clientX);
  const reach = (REACH_PX * (facts.until - facts.since)) / plot.clientWidth;
  const reading = readingsOf(plot).findLast(([from, to]) => {
    const slack = plot.dataset.name ? Math.max(0, reach - (to - from) / 2) : 0;
    return from - slack <= time && time <= to + slack;
  });
  const heading = [plot.dataset.name, facts.measure].filter(Boolean).join(': ');
  if (!reading) return [heading, 'not observed'];
  const [, , ...lines] = reading;
  const more = lines.length > MAX_LINES ? [`and ${lines.length - MAX_LINES} more, in the table`] : [];
  return [heading, `${periodWriter(facts)(reading)} (${facts.timeZone})`, ...lines.slice(0, MAX_LINES), ...more];
}

export function showTooltips(): void {
  const tooltip = Object.assign(element('div'), { id: 'tooltip', role: 'tooltip', hidden: true });
  document.body.append(tooltip);

  function follow(event: PointerEvent): void {
    const plot = closest(event, '.plot');
    const cell = cellAt(event);
    const lines = plot ? linesAt(plot, event.clientX) : cell && [cell.name, cell.text];
    tooltip.hidden = !lines;
    if (!lines) return;
    tooltip.replaceChildren(...lines.map((line) => element('div', line)));
    const place = (at: number, size: number, room: number) =>
      `${Math.max(0, at + OFFSET_PX + size < room ? at + OFFSET_PX : at - OFFSET_PX - size)}px`;
    tooltip.style.left = place(event.clientX, tooltip.offsetWidth, document.documentElement.clientWidth);
    tooltip.style.top = place(event.clientY, tooltip.offsetHeight, innerHeight);
  }
  function hide(): void {
    tooltip.hidden = true;
  }
  addEventListener('pointermove', follow);
  addEventListener('pointerdown', follow);
  for (const type of ['wheel', 'pointercancel', 'keydown']) addEventListener(type, hide);
}
