import { CustomChart, HeatmapChart, LineChart } from 'echarts/charts';
import { GridComponent, MarkAreaComponent, TooltipComponent, VisualMapContinuousComponent } from 'echarts/components';
import { init, use } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import type { Chart } from '../chart.ts';
import { bands } from './bands.ts';
import { grid } from './grid.ts';
import { lines } from './lines.ts';

use([
  LineChart,
  CustomChart,
  HeatmapChart,
  GridComponent,
  TooltipComponent,
  MarkAreaComponent,
  VisualMapContinuousComponent,
  CanvasRenderer,
]);

function optionFor(spec: Chart, widthPx: number) {
  if (spec.kind === 'lines') return lines(spec, widthPx);
  return spec.kind === 'bands' ? bands(spec, widthPx) : grid(spec, widthPx);
}

for (const element of document.querySelectorAll<HTMLElement>('[data-chart]')) {
  const spec: Chart = JSON.parse(element.dataset.chart ?? '');
  const chart = init(element);
  const draw = () => {
    chart.resize();
    chart.setOption({ animation: false, ...optionFor(spec, element.clientWidth) }, true);
  };
  new ResizeObserver(draw).observe(element);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
}

for (const select of document.querySelectorAll('select'))
  select.addEventListener('change', () => select.form?.submit());
