/** Writes docs/reference/commands.md. */
import { COMMAND_GROUPS } from '../../src/cli/command-list.ts';
import { QUESTION_LIST } from '../../src/questions/list.generated.ts';
import { code, generatedPage, sentence, table } from './markdown.ts';

const isQuestion = (name) => QUESTION_LIST.some((question) => question.name === name);

/** Filters and windows have a heading of their own in the help, and one table in the manual. */
const isShared = (option) => option.helpGroupHeading && option.helpGroupHeading !== 'Options:';

function usage(command, path) {
  const help = command.createHelp();
  const options = help.visibleOptions(command).filter((option) => option.long !== '--help');
  const shared = options.filter(isShared).map((option) => option.long);
  const rows = [
    ...help.visibleArguments(command).map((argument) => [code([argument.name()]), help.argumentDescription(argument)]),
    ...options
      .filter((option) => !isShared(option))
      .map((option) => [code([option.flags]), help.optionDescription(option)]),
  ];
  return [
    code([`gpuledger ${path} ${command.usage()}`]),
    table(['Argument or flag', 'Meaning'], rows),
    shared.length > 0 && `[Shared flags](../questions.md#shared-flags): ${code(shared)}.`,
  ];
}

/** A question is on its own page, so only what its command adds is here. */
async function section({ name, description, load }) {
  const command = await load();
  return [
    !isQuestion(name) && [`## \`${name}\``, sentence(description), usage(command, name)],
    command.commands.map((subcommand) => {
      const path = `${name} ${subcommand.name()}`;
      return [`## \`${path}\``, sentence(subcommand.description()), usage(subcommand, path)];
    }),
  ];
}

function overview([heading, commands]) {
  const rows = commands.map(({ name, description }) => [
    `[\`${name}\`](${isQuestion(name) ? '../questions.md' : ''}#${name})`,
    description,
  ]);
  return table([heading.replace(':', ''), 'What it does'], rows);
}

export async function commandsPage() {
  return generatedPage(
    'Every command',
    'src/cli',
    '`gpuledger COMMAND --help` prints the same. [Commands](../commands.md) explains dates, formats and exit codes.',
    Object.entries(COMMAND_GROUPS).map(overview),
    await Promise.all(Object.values(COMMAND_GROUPS).flat().map(section)),
  );
}
