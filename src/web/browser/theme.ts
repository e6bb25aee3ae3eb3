/** What all charts have in common. Colours come from the style sheet, so they follow light and dark. */
import type { Period } from '../chart.ts';

const DAY_MS = 86_400_000;

export const colour = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const bare = { axisLine: { show: false }, axisTick: { show: false }, splitLine: { show: false } };
const label = () => ({ color: colour('muted'), fontSize: 11, fontFamily: colour('font') });

export const plainAxis = (axisLabel: object = {}) => ({ ...bare, axisLabel: { ...label(), ...axisLabel } });

/** Names down the left side, and the plot beside them. */
export function rowLayout(names: string[], widthPx: number) {
  const longest = Math.max(...names.map((name) => name.length));
  const left = Math.min(0.38 * widthPx, 6.6 * longest + 14);
  const room = Math.floor((left - 10) / 6.3);
  // Names differ at their ends (a market, a feed, a replica's number), so it is the middle that gives way.
  const formatter = (name: string) =>
    name.length > room ? `${name.slice(0, Math.ceil(room / 2) - 1)}…${name.slice(-Math.floor(room / 2))}` : name;
  const axisLabel = { color: colour('text'), formatter, interval: 0 };
  return {
    grid: { left, right: 14, top: 4, bottom: 26, outerBoundsMode: 'none' },
    yAxis: { type: 'category', inverse: true, data: names, ...plainAxis(axisLabel) },
  };
}

export const momentText = (timeMs: number, timeZone: string): string =>
  new Date(timeMs).toLocaleString('en-GB', {
    timeZone,
    day: 'numeric',
    month: 'short',
    hour: '2-digit',
    minute: '2-digit',
  });

/** ECharts knows only the browser's zone and UTC, so the labels are placed and written here. */
export function timeAxis([min, max]: Period, timeZone: string, widthPx: number) {
  const count = Math.max(2, Math.min(8, Math.floor(widthPx / 90)));
  const stepMs = (max - min) / count;
  const parts: Intl.DateTimeFormatOptions =
    stepMs < DAY_MS ? { weekday: 'short', hour: '2-digit', minute: '2-digit' } : { day: 'numeric', month: 'short' };
  const customValues = Array.from({ length: count }, (_, index) => min + (index + 0.5) * stepMs);
  const formatter = (timeMs: number) => new Date(timeMs).toLocaleString('en-GB', { timeZone, ...parts });
  return { type: 'value', min, max, ...plainAxis({ customValues, formatter }) };
}

/** Built from elements, so that a provider's text stays text. */
export function tooltip<Point>(trigger: 'axis' | 'item', linesOf: (point: Point) => string[]) {
  const formatter = (point: Point) => {
    const box = document.createElement('div');
    box.className = 'tooltip';
    for (const textContent of linesOf(point)) box.append(Object.assign(document.createElement('div'), { textContent }));
    return box;
  };
  return {
    trigger,
    formatter,
    confine: true,
    backgroundColor: colour('card'),
    borderColor: colour('line'),
    padding: 8,
  };
}

/** Hatching, for time that was not observed. */
export function hatching() {
  const image = Object.assign(document.createElement('canvas'), { width: 6, height: 6 });
  const pen = image.getContext('2d');
  if (pen) {
    pen.strokeStyle = colour('unknown');
    pen.stroke(new Path2D('M0 6L6 0'));
  }
  return { image, repeat: 'repeat' };
}
