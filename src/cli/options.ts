/** Options that several commands take. */
import { Command, InvalidArgumentError, Option, type OptionValues } from '@commander-js/extra-typings';
import { loadCurrency } from '../app/settings.ts';
import { UsageError } from '../model/errors.ts';
import type { FeedKind } from '../model/snapshot.ts';
import { currencyCode, DEFAULT_CURRENCY } from '../settings/currency.ts';
import { readVariables } from '../settings/environment.ts';
import { plainMessage, splitNames } from '../settings/fields.ts';
import { FILTERS, type Filter, type Filters, filtersOf, filtersSchema } from '../settings/filters.ts';
import { FORMATS } from './output/data.ts';

export function wholeNumber(value: string): number {
  if (/^\d{1,9}$/.test(value)) return Number(value);
  throw new InvalidArgumentError('It must be a whole number.');
}

export const configOption = () => new Option('--config <file>', 'the settings file (default: gpuledger.yaml)');
export const demoOption = () => new Option('--demo', "use the demo's simulated ledger");
export const formatOption = () =>
  new Option('--format <format>', 'how to print rows').choices(FORMATS).default('table' as const);
export const limitOption = () => new Option('--limit <count>', 'the most rows to show').argParser(wholeNumber);

/** Its choices are the keys of `orders`. */
export function sortOption<Key extends string>(orders: Record<Key, unknown>, help: string) {
  const keys = Object.keys(orders).filter((key): key is Key => key in orders);
  return new Option('--sort <by>', help).choices(keys);
}

export const currencyOption = () =>
  new Option('--currency <code>', 'the currency to rank in (default: that of the settings, or USD)').argParser(
    (code) => {
      const { data } = currencyCode.safeParse(code);
      if (data) return data;
      throw new InvalidArgumentError('Use the code of a currency, such as USD or EUR.');
    },
  );

export const currencyFrom = (options: { currency?: string; config?: string; demo?: boolean }): string =>
  options.currency ?? (options.demo ? DEFAULT_CURRENCY : loadCurrency(options.config, readVariables()));

export const timeZoneOption = () => new Option('--time-zone <zone>', "such as Europe/Berlin (default: this machine's)");

/** Makes a command that reads the ledger. Every command accepts the settings file, so that one alias can serve all. */
export const readingCommand = (name: string) =>
  new Command(name).addOption(demoOption()).addOption(configOption().hideHelp());

export function withWindow<Options extends OptionValues>(command: Command<[], Options>) {
  return command
    .optionsGroup('Window:')
    .option('--since <when>', 'a duration back from now, or a date (default: 30d)')
    .option('--until <when>', 'a duration back from now, or a date (default: now)')
    .addOption(new Option('--month <month>', 'one calendar month, such as 2026-11').conflicts(['since', 'until']))
    .addOption(timeZoneOption())
    .optionsGroup('Options:');
}

const flagOf = ({ name }: Filter) => name.replaceAll('_', '-');

function filterOptions(filter: Filter): Option[] {
  const [flag, help] = [flagOf(filter), `only ${filter.help}`];
  if (filter.type === 'flag') return [new Option(`--${flag}`, help), new Option(`--no-${flag}`, 'only the others')];
  // A list may be given in several flags, or joined by commas.
  const parse = (value: string, earlier: unknown) => {
    const joined = Array.isArray(earlier) ? [...earlier, value].join() : value;
    const { data, error } = filter.schema.safeParse(joined || undefined, { error: plainMessage });
    if (error) throw new InvalidArgumentError(error.issues[0]?.message.replace(/^(?=[a-z])/, 'It ') ?? '');
    return data;
  };
  return [new Option(`--${flag} <${filter.type}>`, help).argParser(parse)];
}

/** Makes a command that reads the ledger, and takes the filters of one kind, or with none of every kind. */
export function filterCommand(name: string, ...kind: [FeedKind] | []) {
  const command = readingCommand(name).optionsGroup('Filters (lists are joined by commas):');
  for (const option of filtersOf(...kind).flatMap(filterOptions)) command.addOption(option);
  return command.optionsGroup('Options:');
}

/** Gathers the filters from a command's options, and from its argument for a GPU if it has one. */
export function filtersFrom(options: OptionValues, gpu?: string): Filters {
  const given = FILTERS.map((filter) => [filter.name, options[new Option(`--${flagOf(filter)}`).attributeName()]]);
  const filters = filtersSchema.parse(Object.fromEntries(given.filter(([, value]) => value !== '')));
  if (gpu !== undefined && splitNames(gpu).length === 0) throw new UsageError('The name of the GPU is empty.');
  return gpu ? { ...filters, gpus: [...(filters.gpus ?? []), ...splitNames(gpu)] } : filters;
}
