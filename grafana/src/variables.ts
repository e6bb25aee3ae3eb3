import {
  CustomVariableBuilder,
  DatasourceVariableBuilder,
  QueryVariableBuilder,
  VariableRefresh,
} from '@grafana/grafana-foundation-sdk/dashboard';
import { chosen, DATASOURCE, namedArguments } from './sql.ts';

export const datasource = () => new DatasourceVariableBuilder('datasource').label('Data source').type(DATASOURCE.type);

const ALL = { text: ['All'], value: ['$__all'] };

function names(name: string, label: string, sql: string) {
  return new QueryVariableBuilder(name)
    .label(label)
    .datasource(DATASOURCE)
    .query(sql)
    .refresh(VariableRefresh.OnDashboardLoad)
    .multi(true)
    .includeAll(true)
    .allValue('NULL')
    .current(ALL);
}

const recorded = (kind: string, filter: string) =>
  `from gpuledger.filter_values where kind = '${kind}' and filter = '${filter}'`;
const filter = (kind: string, name: string, label: string) =>
  names(name, label, `select name ${recorded(kind, name)} order by 1`);

function oneOf(name: string, label: string, values: string[]) {
  const options = values.map((value, index) => ({ text: value, value, selected: index === 0 }));
  const [first = ''] = values;
  return new CustomVariableBuilder(name)
    .label(label)
    .values(values.join(','))
    .options(options)
    .current({ text: first, value: first })
    .allowCustomValue(false);
}

const OPENING_GPUS = ['H100', 'H200', 'B200', 'A100'];

export const offerVariables = () => [
  // Models as well as labels. Where none of the opening ones has been recorded, Grafana falls back to All.
  names(
    'gpus',
    'GPU',
    `select distinct unnest(array[regexp_replace(name, '( \\d+GB)?( SXM| PCIe| NVL| OAM)?\\Z', ''), name]) ${recorded('offers', 'gpus')} order by 1`,
  ).current({
    text: OPENING_GPUS,
    value: OPENING_GPUS,
  }),
  filter('offers', 'markets', 'Market').current({ text: ['on_demand'], value: ['on_demand'] }),
  oneOf('min_gpu_count', 'GPUs per offer, at least', ['1', '2', '4', '8', '16', '64']),
  oneOf('multi_node', 'Multi-node', ['any', 'true', 'false']),
  filter('offers', 'providers', 'Provider'),
  filter('offers', 'regions', 'Region'),
  filter('offers', 'countries', 'Country'),
  filter('offers', 'sources', 'Source'),
];

export const currencyVariable = () =>
  new QueryVariableBuilder('currency')
    .label('Currency')
    .datasource(DATASOURCE)
    .query(
      `select currency from (select 'USD' union select name ${recorded('offers', 'currencies')}) known (currency) order by currency <> 'USD', 1`,
    )
    .refresh(VariableRefresh.OnDashboardLoad)
    .allowCustomValue(false)
    .current({ text: 'USD', value: 'USD' });

export const offerFilters = (markets = chosen('markets')): string => `
  ${namedArguments(['gpus', 'providers', 'regions', 'countries', 'sources'])},
  markets => ${markets},
  min_gpu_count => '$min_gpu_count'::int, multi_node => nullif('$multi_node', 'any')::boolean`;

export const clusterVariables = () => [
  filter('clusters', 'sources', 'Source'),
  filter('clusters', 'clusters', 'Cluster'),
  filter('clusters', 'gpus', 'GPU'),
  filter('clusters', 'regions', 'Region'),
];

export const sourceVariable = () =>
  names('sources', 'Source', 'select distinct source from gpuledger.feeds order by 1');
