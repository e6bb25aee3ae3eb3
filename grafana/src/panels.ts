/** The kinds of panel, each set up so that unknown time is a gap. */
import { PanelBuilder as BarChart } from '@grafana/grafana-foundation-sdk/barchart';
import {
  BigValueColorMode,
  BigValueGraphMode,
  LegendDisplayMode,
  LegendPlacement,
  LineInterpolation,
  ReduceDataOptionsBuilder,
  SortOrder,
  TooltipDisplayMode,
  VisibilityMode,
  VizLegendOptionsBuilder,
  VizTooltipOptionsBuilder,
} from '@grafana/grafana-foundation-sdk/common';
import {
  type DynamicConfigValue,
  FieldColorBuilder,
  FieldColorModeId,
  MappingType,
  type ValueMapping,
} from '@grafana/grafana-foundation-sdk/dashboard';
import { PanelBuilder as Stat } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as StateTimeline } from '@grafana/grafana-foundation-sdk/statetimeline';
import { PanelBuilder as Table } from '@grafana/grafana-foundation-sdk/table';
import { PanelBuilder as TimeSeries } from '@grafana/grafana-foundation-sdk/timeseries';
import { DATASOURCE, query } from './sql.ts';

/** A row of a dashboard is 24 wide. */
export const FULL_WIDTH = 24;
const HALF = FULL_WIDTH / 2;
const QUARTER = FULL_WIDTH / 4;

/** This is not a currency unit, which Grafana could not make follow the variable. */
export const PRICE = 'suffix: /GPU-h';

/** A sum with its thousands marked. The panel's title names the currency. */
export const MONEY = 'locale';

const legend = () =>
  new VizLegendOptionsBuilder().showLegend(true).displayMode(LegendDisplayMode.List).placement(LegendPlacement.Bottom);

/** The SQL gives `time`, `metric` and a value, with a NULL wherever nothing is known. */
export const timeSeries = (title: string, description: string, unit: string, sql: string) =>
  new TimeSeries()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .withTarget(query('time_series', sql))
    .unit(unit)
    .span(HALF)
    .height(9)
    .interval('1m')
    .maxDataPoints(300)
    .spanNulls(false)
    .lineInterpolation(LineInterpolation.StepAfter)
    .lineWidth(2)
    .legend(legend())
    .tooltip(new VizTooltipOptionsBuilder().mode(TooltipDisplayMode.Multi).sort(SortOrder.Descending));

/** The SQL gives a name, and then a column for each of its bars. A NULL gets no bar. */
export const bars = (title: string, description: string, unit: string, sql: string) =>
  new BarChart()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .withTarget(query('table', sql))
    .unit(unit)
    .decimals(2)
    .min(0)
    .span(HALF)
    .height(9)
    .colorScheme(new FieldColorBuilder().mode(FieldColorModeId.PaletteClassic))
    .legend(legend())
    .tooltip(new VizTooltipOptionsBuilder().mode(TooltipDisplayMode.Multi).sort(SortOrder.None));

/** `units` is by column. */
export function table(title: string, description: string, units: Record<string, string>, sql: string) {
  const panel = new Table()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .withTarget(query('table', sql))
    .span(HALF)
    .height(9);
  for (const [column, unit] of Object.entries(units)) {
    // Left to itself, Grafana shows an uptime of 99.96% as 100.0%, and drops the cents of a price.
    const decimals = /^(suffix|percentunit|locale)/.test(unit) ? [{ id: 'decimals', value: 2 }] : [];
    panel.overrideByName(column, [{ id: 'unit', value: unit }, ...decimals]);
  }
  return panel;
}

/** Takes the window and the filters of all the prices that a dashboard shows. */
export const credits = (scope: string) =>
  table(
    'Credits',
    'Some sources must be credited wherever their prices are shown.',
    {},
    `select distinct credit as "Credit" from gpuledger.data_credits(${scope})`,
  )
    .span(FULL_WIDTH)
    .height(3)
    .showHeader(false)
    .noValue('These prices need no credit.');

export const stat = (title: string, description: string, unit: string, sql: string) =>
  new Stat()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .withTarget(query('table', sql))
    .unit(unit)
    .span(QUARTER)
    .height(4)
    .noValue('not known')
    .colorMode(BigValueColorMode.None)
    .graphMode(BigValueGraphMode.None)
    .reduceOptions(new ReduceDataOptionsBuilder().calcs(['last']));

const colours = (byWord: Record<string, string>): ValueMapping[] => [
  {
    type: MappingType.ValueToText,
    options: Object.fromEntries(Object.entries(byWord).map(([word, color], index) => [word, { color, index }])),
  },
];

export const colouredText = (byWord: Record<string, string>): DynamicConfigValue[] => [
  { id: 'mappings', value: colours(byWord) },
  { id: 'custom.cellOptions', value: { type: 'color-text' } },
];

/** The SQL gives `time`, `name` and `state`, with a NULL state where a gap begins. */
export const stateTimeline = (title: string, description: string, byState: Record<string, string>, sql: string) =>
  new StateTimeline()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .withTarget(query('table', sql))
    // This makes one frame for each name. In one wide frame, each row would break wherever another has a change.
    .withTransformation({
      id: 'partitionByValues',
      options: { fields: ['name'], keepFields: false, naming: { asLabels: true } },
    })
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is Grafana's own syntax
    .displayName('${__field.labels.name}')
    .colorScheme(new FieldColorBuilder().mode(FieldColorModeId.PaletteClassic))
    .mappings(colours(byState))
    .span(FULL_WIDTH)
    .height(12)
    .perPage(20)
    .spanNulls(false)
    .showValue(VisibilityMode.Never)
    .legend(legend());
