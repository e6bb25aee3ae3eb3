import {
  CustomVariableBuilder,
  DatasourceVariableBuilder,
  QueryVariableBuilder,
  VariableRefresh,
} from '@grafana/grafana-foundation-sdk/dashboard';
import type { FeedKind } from '../../src/model/snapshot.ts';
import { type Filter, filtersOf } from '../../src/settings/filters.ts';
import { chosen, DATASOURCE } from './sql.ts';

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

const recorded = (kind: FeedKind, ...filters: string[]) =>
  `from gpuledger.filter_values where kind = '${kind}' and filter in (${filters.map((name) => `'${name}'`).join(', ')})`;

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

/** What the dashboards of offers open on. Where none of it has been recorded, Grafana falls back to All. */
export const OPENING = { gpus: ['H100', 'H200', 'B200', 'A100'], markets: ['on_demand'] };

type Opening = Record<string, string[]>;

/** The value of a variable with a few choices that lets everything through. */
const ANY = 'any';

function variableOf(kind: FeedKind, { name, label, type, choices = [] }: Filter, openings: Opening) {
  if (type !== 'names') return oneOf(name, label, [ANY, ...choices]);
  const filters = name === 'gpus' ? ['gpus', 'gpu_models'] : [name];
  const variable = names(name, label, `select distinct name ${recorded(kind, ...filters)} order by 1`);
  const opening = kind === 'offers' && openings[name];
  return opening ? variable.current({ text: opening, value: opening }) : variable;
}

/** Makes a variable for each of the shared filters. */
export const filterVariables = (kind: FeedKind, openings: Opening = OPENING) =>
  filtersOf(kind).map((filter) => variableOf(kind, filter, openings));

const SQL_TYPES = { count: 'int', flag: 'boolean' };

/** Passes the variables to a public function. `fixed` gives some arguments other SQL, or with null leaves them out. */
export function filterArguments(kind: FeedKind, fixed: Record<string, string | null> = {}): string {
  const sqlOf = ({ name, type }: Filter) =>
    type === 'names' ? chosen(name) : `nullif('$${name}', '${ANY}')::${SQL_TYPES[type]}`;
  return filtersOf(kind)
    .filter(({ name }) => fixed[name] !== null)
    .map((filter) => `\n  ${filter.name} => ${fixed[filter.name] ?? sqlOf(filter)}`)
    .join(',');
}

/** Offers USD, and the currencies that a query lists. */
export const currencyVariable = (currencies = `select name ${recorded('offers', 'currencies')}`) =>
  new QueryVariableBuilder('currency')
    .label('Currency')
    .datasource(DATASOURCE)
    .query(`select currency from (select 'USD' union ${currencies}) known (currency) order by currency <> 'USD', 1`)
    .refresh(VariableRefresh.OnDashboardLoad)
    .allowCustomValue(false)
    .current({ text: 'USD', value: 'USD' });

export const sourceVariable = () =>
  names('sources', 'Source', 'select distinct source from gpuledger.feeds order by 1');
