/** Options and arguments that several commands take. */
import { Command, InvalidArgumentError, Option, type OptionValues } from '@commander-js/extra-typings';
import type { Fields } from '../model/values.ts';
import type { Flags } from '../questions/flags.ts';
import { FORMATS } from '../questions/formats.ts';
import type { QuestionSettings } from '../questions/question.ts';
import { readVariables } from '../settings/environment.ts';
import { NAME } from '../settings/fields.ts';
import { loadContracts, loadCurrency } from '../settings/parts.ts';

export const configOption = () => new Option('--config <file>', 'the settings file (default: gpuledger.yaml)');
export const demoOption = () => new Option('--demo', "use the demo's simulated ledger");
export const formatOption = () =>
  new Option('--format <format>', 'how to print rows').choices(FORMATS).default('table' as const);

/** Makes a command that reads the ledger. Every command accepts the settings file, so that one alias can serve all. */
export const readingCommand = (name: string) =>
  new Command(name).addOption(demoOption()).addOption(configOption().hideHelp());

export const spellFlag = (name: string): string => `--${name.replaceAll('_', '-')}`;

/** Adds options that take any text. `readFlags` checks it later, in the same way as for an address. */
export function addFlags<Options extends OptionValues>(command: Command<[], Options>, flags: Flags) {
  for (const [name, { help, value, group = 'Options:', opposite }] of Object.entries(flags)) {
    const option = new Option(value ? `${spellFlag(name)} <${value}>` : spellFlag(name), help).helpGroup(group);
    // A list may be given in several flags, or joined by commas.
    if (value === 'names') option.argParser((names, earlier: unknown) => [earlier ?? [], names].flat().join());
    command.addOption(option);
    if (opposite) command.addOption(new Option(spellFlag(`no_${name}`), opposite).helpGroup(group));
  }
  return command;
}

/** Returns the flags that were given, under their own names. An empty value counts as not given. */
export function inputOf(flags: Flags, options: OptionValues): Fields {
  const given = Object.keys(flags).map((name) => [name, options[new Option(spellFlag(name)).attributeName()]]);
  return Object.fromEntries(given.filter(([, value]) => value !== undefined && value !== ''));
}

/** Each setting is read when it is used, so that a question needs no key, and no part of the file that it does not use. */
export async function questionSettings({
  demo,
  config,
}: {
  demo?: boolean;
  config?: string;
}): Promise<QuestionSettings> {
  if (demo) {
    const settings = (await import('../demo/settings.ts')).demoSettings();
    return { ...settings, alerting: async () => settings };
  }
  return {
    get currency() {
      return loadCurrency(config, readVariables());
    },
    get contracts() {
      return loadContracts(config, readVariables());
    },
    alerting: async () => (await import('../app/settings.ts')).loadSettings(config, readVariables()),
  };
}

/** Checks an argument that gives a source its name. */
export function sourceName(name: string): string {
  if (NAME.test(name)) return name;
  throw new InvalidArgumentError('Use up to 64 letters, digits, "_", "." and "-".');
}
