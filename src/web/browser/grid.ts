import type { GridChart } from '../chart.ts';
import { colour, plainAxis, rowLayout, tooltip } from './theme.ts';

type Cell = [column: number, row: number, share: number];

export function grid({ columns, rows }: GridChart, widthPx: number) {
  const cells = rows.flatMap(({ shares }, row) =>
    shares.flatMap((share, column): Cell[] => (share === null ? [] : [[column, row, share]])),
  );
  return {
    ...rowLayout(
      rows.map(({ name }) => name),
      widthPx,
    ),
    xAxis: { type: 'category', data: columns, ...plainAxis({ interval: 3 }) },
    visualMap: { show: false, min: 0, max: 1, inRange: { color: [colour('none'), colour('full')] } },
    tooltip: tooltip('item', ({ data: [column, row, share] }: { data: Cell }) => [
      rows[row]?.name ?? '',
      `From ${columns[column]}:00, in stock ${Math.round(100 * share)}% of the time`,
    ]),
    series: [
      {
        type: 'heatmap',
        data: cells,
        progressive: 0,
        itemStyle: { borderColor: colour('card'), borderWidth: 2, borderRadius: 3 },
      },
    ],
  };
}
