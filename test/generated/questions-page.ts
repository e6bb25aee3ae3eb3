/** Writes docs/questions.md. */
import { QUESTIONS } from '../../src/questions/all.generated.ts';
import { CURRENCY_FLAGS, filterFlags, MOMENT_FLAGS, WINDOW_FLAGS } from '../../src/questions/flags.ts';
import { FILTERS } from '../../src/settings/filters.ts';
import { code, generatedPage, sentence, table } from './markdown.ts';

const INTRODUCTION = `Each question is a [command](commands.md), and a [table of the API](api.md#tables) with the same flags and rows. A flag such as
\`min_gpu_count\` is \`--min-gpu-count 8\` in the command, and \`min_gpu_count=8\` in an address. Each command also takes \`--demo\` and
[\`--format\`](commands.md#formats). [The glossary](sql.md#columns) explains the columns.`;

const SHARED_FLAGS = { ...filterFlags(FILTERS), ...WINDOW_FLAGS, ...MOMENT_FLAGS, ...CURRENCY_FLAGS };

const flagRow = ([name, { help }]) => [code([name]), help];

function section(question, signatures) {
  const { name, description, argument, from, subcommand } = question;
  const flags = Object.entries(question.flags);
  // A question may give a shared flag another default, and then lists it with its own.
  const isShared = ([flag, { help }]) => SHARED_FLAGS[flag]?.help === help;
  const shared = flags.filter(isShared).map(([flag]) => flag);
  const rows = flags.filter((entry) => !isShared(entry) && entry[0] !== argument?.flag).map(flagRow);
  if (argument) {
    const names = `\`${argument.name.toUpperCase()}\`, or \`${argument.flag}\``;
    rows.unshift([names, argument.isRequired ? `${argument.help} (required)` : argument.help]);
  }
  const signature = signatures.find((each) => each.name === from);
  return [
    `## \`${name}\``,
    sentence(description),
    subcommand && `Its command is \`gpuledger ${subcommand.of} ${subcommand.name}\`.`,
    table(['Flag', 'Meaning'], rows),
    shared.length > 0 && `[Shared flags](#shared-flags): ${code(shared)}.`,
    signature &&
      `Columns, from [\`${from}\`](reference/sql.md#${from}): ${code(signature.columns.map(([column]) => column))}.`,
  ];
}

export const questionsPage = (signatures) =>
  generatedPage(
    'Questions',
    'src/questions/declared',
    INTRODUCTION,
    QUESTIONS.map((question) => section(question, signatures)),
    '## Shared flags',
    'Lists are joined by commas. [Commands](commands.md#filters-and-windows) says how dates and windows are read.',
    table(['Flag', 'Meaning'], Object.entries(SHARED_FLAGS).map(flagRow)),
  );
