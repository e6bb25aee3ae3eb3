/** Writes down the arguments and columns of the public views and functions, as a migrated database has them. */

const columnsOf = (relation) => `(
  select json_agg(array[attname::text, format_type(atttypid, null)] order by attnum)
  from pg_attribute where attrelid = ${relation} and attnum > 0)`;

const RELATIONS = `
  select relname as name, obj_description(view.oid) as comment, null::json as arguments, ${columnsOf('view.oid')} as columns
  from pg_class view
  where relnamespace = 'gpuledger'::regnamespace and relkind = 'v'
  union all
  select proname, obj_description(routine.oid),
    json_agg(json_build_array(name, format_type(type, null), place > pronargs - pronargdefaults) order by place)
      filter (where place <= pronargs),
    coalesce(
      json_agg(array[name, format_type(type, null)] order by place) filter (where place > pronargs),
      ${columnsOf('(select typrelid from pg_type where oid = prorettype)')}
    )
  from pg_proc routine, unnest(proargnames, coalesce(proallargtypes, proargtypes)) with ordinality as each (name, type, place)
  where pronamespace = 'gpuledger'::regnamespace and proretset
  group by routine.oid
  order by name`;

/** Postgres does not know which columns can be NULL, so a comment ends with those that cannot: "Never NULL: a, b." */
export async function readSignatures(ledger) {
  return (await ledger.rows(RELATIONS)).map(({ name, comment, arguments: parameters, columns }) => {
    const [description, listed = ''] = comment.split(/\s*Never NULL: /);
    const neverNull = listed.match(/\w+/g) ?? [];
    return { name, description, neverNull, parameters, columns };
  });
}

const TYPES = {
  text: 'string',
  integer: 'number',
  bigint: 'number',
  numeric: 'number',
  'double precision': 'number',
  boolean: 'boolean',
  date: 'Date',
  'timestamp with time zone': 'Date',
  jsonb: 'Fields',
  'integer[]': 'number[]',
  'text[]': 'string[]',
  'numeric[]': '(number | null)[]',
};

/** The driver reads none of these, so they are given as text. */
const TEXT_ARGUMENTS = ['jsonb', 'interval', 'tstzmultirange'];

function typeOf(type) {
  if (!TYPES[type]) throw new Error(`the type ${type} has no counterpart in test/generated/signatures.ts`);
  return TYPES[type];
}

function argumentsType({ name, parameters }) {
  if (!parameters) return `  ${name}: object;`;
  const fields = parameters.map(([parameter, type, hasDefault]) => {
    const own = TEXT_ARGUMENTS.includes(type) ? 'string' : typeOf(type);
    return `    ${parameter}${hasDefault ? '?' : ''}: ${own} | SQL${hasDefault ? ' | null' : ''};`;
  });
  return [`  ${name}: {`, ...fields, '  };'].join('\n');
}

function rowType({ name, description, columns, neverNull }) {
  const fields = columns.map(
    ([column, type]) => `    ${column}: ${typeOf(type)}${neverNull.includes(column) ? '' : ' | null'};`,
  );
  return [`  /** ${description} */`, `  ${name}: {`, ...fields, '  };'].join('\n');
}

function signature({ name, parameters, columns }) {
  const types = parameters && Object.fromEntries(parameters.map(([parameter, type]) => [parameter, type]));
  return `  ${name}: ${JSON.stringify({ arguments: types, columns: columns.map(([column]) => column) })},`;
}

export const signaturesModule = (signatures) => `// "npm run generate" writes this file from a migrated database.
import type { SQL } from 'drizzle-orm';
import type { Fields } from '../model/values.ts';

export interface Rows {
${signatures.map(rowType).join('\n')}
}

export interface Arguments {
${signatures.map(argumentsType).join('\n')}
}

/** The SQL type of each argument, and the columns in order. A view has no arguments. */
export const SIGNATURES: Record<keyof Rows, { arguments: Record<string, string> | null; columns: string[] }> = {
${signatures.map(signature).join('\n')}
};
`;
