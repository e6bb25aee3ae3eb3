/** Fills in what the SQL files would otherwise repeat. "Changing the schema" in docs/upgrades.md shows the usual ones. */
import { type Filter, filtersFor } from '../../settings/filters.ts';

const ARGUMENT_TYPES = { names: 'text[]', count: 'int', flag: 'boolean' };
const LABEL_TYPES = { ...ARGUMENT_TYPES, names: 'text' };

const fieldOf = ({ name, type }: Filter) => `${name} ${ARGUMENT_TYPES[type]}`;
const parameterOf = (filter: Filter) => `${fieldOf(filter)} default null`;
const labelsOf = ({ columns, type }: Filter) => columns.map((column) => `${column} ${LABEL_TYPES[type]}`);

/** An empty list is no filter. */
function packedValueOf({ name, type, pack = `lower_case(${name})` }: Filter): string {
  return type === 'names' ? `case when cardinality(${name}) > 0 then ${pack} end` : name;
}

function conditionOf({ name, columns, test }: Filter): string {
  const wanted = `(wanted).${name}`;
  const tests = test ? [test(wanted)] : columns.map((column) => `lower(${column}) = any (${wanted})`);
  return `(${wanted} is null or ${tests.join(' or ')})`;
}

/** Sources and clusters have tables of their own, from which their names are read. */
function recordedNamesOf({ name, type, columns }: Filter): string[] {
  if (type !== 'names' || columns.includes('source')) return [];
  return columns.map((column) => `select '${name}', ${column} from subject group by ${column}`);
}

const WRITERS: Record<string, (filters: Filter[]) => string> = {
  arguments: (filters) => filters.map(({ name }) => `${name} => ${name}`).join(', '),
  conditions: (filters) => `(${filters.map(conditionOf).join(' and ')})`,
  unset: (filters) => `(${filters.map(({ name }) => `(wanted).${name} is null`).join(' and ')})`,
  fields: (filters) => filters.map(fieldOf).join(', '),
  packed: (filters) => filters.map(packedValueOf).join(', '),
  labels: (filters) => [...new Set(filters.flatMap(labelsOf))].join(', '),
  names: (filters) => filters.flatMap(recordedNamesOf).join(' union all '),
};

/** The filters after `last` go after the function's other parameters, so that a new filter moves none of those. */
function writeParameters(_match: string, group: string, last: string | undefined, others: string): string {
  const filters = filtersFor(group);
  const count = last ? filters.findIndex(({ name }) => name === last) + 1 : filters.length;
  if (count === 0) throw new Error(`"${last}" is not in the group "${group}"`);
  const later = filters.slice(count).filter((filter) => !others.includes(fieldOf(filter)));
  return [filters.slice(0, count).map(parameterOf).join(', ') + others, ...later.map(parameterOf)].join(', ');
}

function write(placeholder: string, part: string, groups: string): string {
  const filters = groups.split(', ').flatMap(filtersFor);
  const writer = WRITERS[part];
  if (!writer) throw new Error(`${placeholder} is not a placeholder`);
  return writer(filters);
}

/** Every public view of offers begins with these columns. A new column goes at the end of each view, and not here. */
const OFFER_COLUMNS = `offer_id, source, feed, provider, cloud_id, gpu, gpu_model, gpu_memory_gb, form_factor, gpu_count,
  multi_node, market, region, data_center, country, price_per_hour, price_per_gpu_hour, currency, extras_per_hour, stock,
  in_stock, interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price, vcpus, memory_gb, disk_gb, details`;

/**
 * Stores what `Spans.takeEdits` returned, which must be in scope as `rows`. A function that took the table's name could
 * not keep its plans.
 */
const saveSpans = (_match: string, table: string) => `update ${table} span
  set valid_to = ended.valid_to, closed_at = ended.closed_at, closed_as = ended.closed_as, missing_since = ended.missing_since
  from jsonb_populate_recordset(null::${table}, rows #> '{${table},ended}') ended
  where (span.key, span.valid_from) = (ended.key, ended.valid_from);
  insert into ${table} select * from jsonb_populate_recordset(null::${table}, rows #> '{${table},begun}')`;

const POLLS_IN_A_PACK = 32;

/** Writes a part once for each place in a pack of polls, with `$place` as its number. */
function repeatForPlaces(_match: string, separator: string, part: string): string {
  const parts = Array.from({ length: POLLS_IN_A_PACK }, (_, index) => part.replaceAll('$place', `${index + 1}`));
  return parts.join(separator === 'commas' ? ', ' : ` ${separator} `);
}

const PUBLIC_FUNCTION = /^create or replace function gpuledger\..*?\blanguage (sql|plpgsql)\b/gms;
const PRIVATE_PATH = 'set search_path = gpuledger_private, pg_temp';
/** JIT takes longer to compile these queries than they take to run. */
const NO_JIT = 'set jit = off';

export function fillPlaceholders(text: string): string {
  return text
    .replace(/\{\{parameters: (\w+)(?: to (\w+))?\}\}(.*?)(?=\s*\)\s+returns)/gs, writeParameters)
    .replace(/\{\{(\w+): (.+?)\}\}/g, write)
    .replace(/\{\{save spans in (\w+)\}\}/g, saveSpans)
    .replace(/\{\{for each place, with (.+?): (.+?)\}\}/g, repeatForPlaces)
    .replaceAll('{{offer columns}}', OFFER_COLUMNS)
    .replace(PUBLIC_FUNCTION, `$& security definer ${PRIVATE_PATH}`)
    .replaceAll(PRIVATE_PATH, `${PRIVATE_PATH} ${NO_JIT}`)
    .replaceAll('{{not inlined}}', NO_JIT);
}
