/** If this fails, run "npm run generate". */
import { expect, test } from 'vitest';
import { QUESTIONS } from '../../src/questions/all.generated.ts';
import { freshLedger } from '../support/ledger.ts';
import { code, sentence } from './markdown.ts';
import { settingsPage } from './settings-page.ts';
import { readSignatures } from './signatures.ts';

const INTRODUCTION = `# Questions

<!-- "npm run generate" writes this page from src/questions/declared. -->

Each question is a [command](commands.md), and a [table of the API](api.md#tables) with the same flags and rows. A flag such as
\`min_gpu_count\` is \`--min-gpu-count 8\` in the command, and \`min_gpu_count=8\` in an address.
[Filters and windows](commands.md#filters-and-windows) are the same in every question, and [the SQL reference](sql.md) explains the columns.
`;

function section(question, signatures) {
  const { name, description, argument, from } = question;
  const flags = Object.entries(question.flags);
  const isShared = ([flag, { group }]) => group || flag === 'currency';
  const shared = flags.filter(isShared).map(([flag]) => flag);
  const signature = signatures.find((each) => each.name === from);
  const rows = [
    argument &&
      `| \`${argument.name.toUpperCase()}\`, or \`${argument.flag}\` | ${argument.help}${argument.isRequired ? ' (required)' : ''} |`,
    ...flags
      .filter((entry) => !isShared(entry) && entry[0] !== argument?.flag)
      .map(([flag, { help }]) => `| \`${flag}\` | ${help} |`),
    shared.length > 0 && `| shared | ${code(shared)} |`,
  ].filter(Boolean);
  return [
    `## \`${name}\``,
    sentence(description),
    rows.length > 0 && ['| Flag | Meaning |', '|---|---|', ...rows].join('\n'),
    signature?.parameters &&
      `It calls \`${from}(${signature.parameters.map(([parameter]) => parameter).join(', ')})\`.`,
    signature && !signature.parameters && `It reads the view \`${from}\`.`,
    signature && `Columns: ${code(signature.columns.map(([column]) => column))}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

test('the reference has every question, with its flags and columns', async () => {
  const signatures = await readSignatures(await freshLedger());
  const page = [INTRODUCTION, ...QUESTIONS.map((question) => `${section(question, signatures)}\n`)].join('\n');
  await expect(page).toMatchFileSnapshot('../../docs/questions.md');
});

test('the reference has every setting and variable', async () => {
  await expect(settingsPage()).toMatchFileSnapshot('../../docs/reference/settings.md');
});
