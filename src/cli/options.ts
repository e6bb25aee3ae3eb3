/** Options that several commands take. */
import { Command, InvalidArgumentError, Option, type OptionValues } from '@commander-js/extra-typings';
import { MARKETS } from '../model/offer.ts';
import { suggestion } from '../model/spelling.ts';
import { type OfferFilters, type ReplicaFilters, splitNames } from '../queries/filters.ts';
import { FORMATS } from './output/data.ts';

/** Repeated, or joined by commas. */
const names = (value: string, earlier: string[] = []) => [...earlier, ...splitNames(value)];

function markets(value: string, earlier: string[] | undefined): string[] {
  return names(value.toLowerCase().replaceAll('-', '_'), earlier).map((market) => {
    if (MARKETS.some((known) => known === market)) return market;
    throw new InvalidArgumentError(suggestion(market, MARKETS));
  });
}

export function wholeNumber(value: string): number {
  if (/^\d{1,9}$/.test(value)) return Number(value);
  throw new InvalidArgumentError('It must be a whole number.');
}

export const configOption = () => new Option('--config <file>', 'the settings file (default: gpuledger.yaml)');
export const demoOption = () => new Option('--demo', "use the demo's simulated ledger");
export const formatOption = () =>
  new Option('--format <format>', 'how to print rows').choices(FORMATS).default('table' as const);
export const timeZoneOption = () => new Option('--time-zone <zone>', "such as Europe/Berlin (default: this machine's)");

/** A command that reads the ledger. Every command accepts the settings file, so that one alias can serve all. */
export const readingCommand = (name: string) =>
  new Command(name).addOption(demoOption()).addOption(configOption().hideHelp());

function withWindow<Options extends OptionValues>(command: Command<[], Options>) {
  return command
    .optionsGroup('Window:')
    .option('--since <when>', 'a duration back from now, or a date (default: 30d)')
    .option('--until <when>', 'a duration back from now, or a date (default: now)')
    .addOption(new Option('--month <month>', 'one calendar month, such as 2026-11').conflicts(['since', 'until']))
    .addOption(timeZoneOption())
    .optionsGroup('Options:');
}

const FILTER_GROUP = 'Filters (lists are joined by commas):';

const filterCommand = (name: string) =>
  readingCommand(name)
    .optionsGroup(FILTER_GROUP)
    .option('--gpus <names>', 'a model or a label: h100, "H100 80GB SXM"', names)
    .option('--regions <names>', 'as the provider names them', names)
    .option('--sources <names>', 'as your settings or imports name them', names);

export const offerCommand = (name: string) =>
  withWindow(
    filterCommand(name)
      .option('--markets <names>', MARKETS.join(', '), markets)
      .option('--providers <names>', 'who runs the machine', names)
      .option('--countries <codes>', 'as the provider names them', names)
      .option('--min-gpu-count <count>', 'GPUs in one offer', wholeNumber)
      .option('--multi-node', 'only multi-node offers')
      .option('--no-multi-node', 'only single-node offers'),
  );

export const replicaCommand = (name: string) =>
  filterCommand(name).option('--clusters <names>', 'by name or id', names).optionsGroup('Options:');

export const replicaHistoryCommand = (name: string) => withWindow(replicaCommand(name));

export function offerFilters(options: ReturnType<ReturnType<typeof offerCommand>['opts']>, gpu?: string): OfferFilters {
  const { markets, providers, regions, countries, sources, minGpuCount, multiNode } = options;
  const gpus = gpu ? names(gpu, options.gpus) : options.gpus;
  return { gpus, markets, providers, regions, countries, sources, min_gpu_count: minGpuCount, multi_node: multiNode };
}

export const replicaFilters = ({ clusters, gpus, regions, sources }: ReplicaFilters): ReplicaFilters => ({
  clusters,
  gpus,
  regions,
  sources,
});
