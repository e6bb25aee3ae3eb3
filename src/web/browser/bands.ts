import { color } from 'echarts/core';
import type { Band, BandChart } from '../chart.ts';
import { colour, hatching, momentText, rowLayout, timeAxis, tooltip } from './theme.ts';

const BAND_HEIGHT_PX = 15;
/** A short outage in a long window must still be seen, and be pointed at. */
const LEAST_WIDTH_PX = 2;

export function bands({ window, timeZone, rows }: BandChart, widthPx: number) {
  const layout = rowLayout(
    rows.map(({ name }) => name),
    widthPx,
  );
  const [shades, hatch] = [[colour('none'), colour('full')], hatching()];
  const fillOf = (tone: Band[2]) =>
    typeof tone === 'number' ? color.lerp(tone, shades) : tone === 'unknown' ? hatch : colour(tone);

  const backdrop: Band = [...window, 'unknown', 'not observed'];
  const isDown = ([, , tone]: Band) => Number(tone === 'down');
  // Later ones are drawn on top.
  const items = rows.flatMap(({ name, bands }, row) =>
    [backdrop, ...bands.toSorted((a, b) => isDown(a) - isDown(b))].map(([from, to, tone, label]) => ({
      from: Math.max(from, window[0]),
      to: Math.min(to, window[1]),
      fill: fillOf(tone),
      isBackdrop: tone === 'unknown',
      row,
      name,
      label,
    })),
  );

  function renderItem({ dataIndex }: { dataIndex: number }, api: { coord(point: number[]): number[] }) {
    const { from = 0, to = 0, row = 0, fill } = items[dataIndex] ?? {};
    const [[left = 0, middle = 0], [right = 0]] = [api.coord([from, row]), api.coord([to, row])];
    const width = Math.max(LEAST_WIDTH_PX, Math.round(right) - Math.round(left));
    const shape = { x: Math.round(left), y: Math.round(middle - BAND_HEIGHT_PX / 2), width, height: BAND_HEIGHT_PX };
    return { type: 'rect', shape, style: { fill }, emphasisDisabled: true };
  }

  return {
    ...layout,
    xAxis: timeAxis(window, timeZone, widthPx - layout.grid.left),
    tooltip: tooltip('item', ({ dataIndex }: { dataIndex: number }) => {
      const item = items[dataIndex];
      if (!item) return [];
      return [
        item.name,
        item.label,
        item.isBackdrop ? '' : `${momentText(item.from, timeZone)} to ${momentText(item.to, timeZone)}`,
      ];
    }),
    series: [
      {
        type: 'custom',
        renderItem,
        progressive: 0,
        encode: { x: [0, 1], y: 2 },
        data: items.map(({ from, to, row }) => [from, to, row]),
      },
    ],
  };
}
