import type { LineChart, Period } from '../chart.ts';
import { colour, hatching, momentText, plainAxis, timeAxis, tooltip } from './theme.ts';

export function lines({ window, timeZone, currency, lines, unknown }: LineChart, widthPx: number) {
  const money = (value: number) =>
    /^[A-Z]{3}$/.test(currency) ? value.toLocaleString('en-US', { style: 'currency', currency }) : value.toFixed(2);
  const isUnknown = (timeMs: number) => unknown.some(([from, to]) => from <= timeMs && timeMs < to);

  return {
    grid: { left: 0, right: 4, top: 8, bottom: 0 },
    xAxis: timeAxis(window, timeZone, widthPx),
    yAxis: {
      type: 'value',
      splitNumber: 3,
      ...plainAxis({ formatter: money }),
      splitLine: { lineStyle: { color: colour('line') } },
    },
    tooltip: tooltip('axis', ([first]: { dataIndex: number }[]) => {
      const [timeMs = 0] = lines[0]?.points[first?.dataIndex ?? 0] ?? [];
      const prices = lines.map(({ name, points }) => {
        const price = points[first?.dataIndex ?? 0]?.[1];
        return `${name}: ${price ? money(price) : isUnknown(timeMs) ? 'not observed' : 'none in stock'}`;
      });
      return [momentText(timeMs, timeZone), ...prices];
    }),
    series: lines.map(({ name, points }, index) => ({
      type: 'line',
      color: colour(name),
      lineStyle: { width: 1.75 },
      symbol: 'circle',
      symbolSize: 3,
      // A price with a break on both sides has no line, and would not be seen without a dot.
      data: points.map((value, at) => ({ value, symbolSize: points[at - 1]?.[1] || points[at + 1]?.[1] ? 0 : 3 })),
      markArea: index === 0 && {
        silent: true,
        itemStyle: { color: hatching() },
        data: joined(unknown).map(([from, to]) => [
          { xAxis: Math.max(from, window[0]) },
          { xAxis: Math.min(to, window[1]) },
        ]),
      },
    })),
  };
}

function joined(periods: Period[]): Period[] {
  const runs: Period[] = [];
  for (const [from, to] of periods) {
    const last = runs.at(-1);
    if (last?.[1] === from) last[1] = to;
    else runs.push([from, to]);
  }
  return runs;
}
