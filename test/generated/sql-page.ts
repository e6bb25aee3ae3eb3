/** Writes docs/reference/sql.md. */
import { FILTERS } from '../../src/settings/filters.ts';
import { code, generatedPage, table } from './markdown.ts';

/** Unlike the signatures, this has the functions that return one value, and the default of each argument. */
const FUNCTIONS = `
  select proname as name, obj_description(oid) as description,
    pg_get_function_arguments(oid) as arguments, pg_get_function_result(oid) as result
  from pg_proc where pronamespace = 'gpuledger'::regnamespace`;

const INTRODUCTION = `These are the views and functions of the schema \`gpuledger\`. [SQL](../sql.md) has the rules that they share, and
[a glossary of columns](../sql.md#columns). An argument with \`=\` has that default, and a column in bold is never NULL.`;

const shortType = (type) => type.replaceAll('timestamp with time zone', 'timestamptz');

/** A comment is plain text, in which a word with an underscore is a name. */
const markNames = (text) => text.replace(/`[^`]*`|\b[a-z]+(_[a-z]+)+\b/g, (name) => code([name.replaceAll('`', '')]));

/** Postgres prints a default with a cast, as in `per text DEFAULT 'cluster'::text`. */
function argumentsOf(routine) {
  const declared = shortType(routine.arguments).split(/, (?=\w+ )/);
  return declared.filter(Boolean).map((text) => text.replace(' DEFAULT ', ' = ').replace(/::[\w [\]]+$/, ''));
}

function argumentLines(routine) {
  const filterOf = (argument) => FILTERS.find(({ name }) => argument.startsWith(`${name} `))?.name;
  const all = argumentsOf(routine);
  const own = all.filter((argument) => !filterOf(argument));
  const filters = all.map(filterOf).filter(Boolean);
  return [
    own.length > 0 && `- Arguments: ${code(own)}`,
    filters.length > 0 && `- [Filters](#filters): ${code(filters)}`,
  ];
}

function columnsLine({ columns, neverNull }) {
  const names = columns.map(([name]) => (neverNull.includes(name) ? `**${code([name])}**` : code([name])));
  return `- Columns: ${names.join(', ')}`;
}

function section(name, routine, signature) {
  const description = (signature ?? routine).description;
  if (!description) throw new Error(`gpuledger.${name} has no comment`);
  const lines = [
    ...(routine ? argumentLines(routine) : []),
    signature ? columnsLine(signature) : `- Returns: ${code([shortType(routine.result)])}`,
  ];
  return [`### \`${name}\``, markNames(description), lines.filter(Boolean).join('\n')];
}

export async function sqlPage(ledger, signatures) {
  const routines = new Map((await ledger.rows(FUNCTIONS)).map((routine) => [routine.name, routine]));
  const signatureOf = new Map(signatures.map((signature) => [signature.name, signature]));
  const views = [...signatureOf.keys()].filter((name) => !routines.has(name)).sort();
  const functions = [...routines.keys()].sort();
  const links = (names) => names.map((name) => `[\`${name}\`](#${name})`).join(', ');
  const sections = (names) => names.map((name) => section(name, routines.get(name), signatureOf.get(name)));
  const types = { names: 'text[]', count: 'integer', flag: 'boolean' };
  const filters = FILTERS.map(({ name, type, help }) => [code([name]), code([types[type]]), help]);
  return generatedPage(
    'Every view and function',
    'a migrated database',
    INTRODUCTION,
    `Views: ${links(views)}.`,
    `Functions: ${links(functions)}.`,
    [
      '## Filters',
      'Give each filter, and each argument that has a default, by its name. A NULL or empty filter keeps everything.',
    ],
    table(['Filter', 'Type', 'Keeps only'], filters),
    ['## Views', sections(views)],
    ['## Functions', sections(functions)],
  );
}
