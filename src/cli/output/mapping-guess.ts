/** Suggests a mapping: as flags for a file that was refused, and as settings for a source that has none. */
import { stringify } from 'yaml';
import { type Guess, guessMapping } from '../../import/guess/guess.ts';
import type { UnmappedError } from '../../mapping/poll.ts';
import { listFields, type Sample } from '../../mapping/sample.ts';
import type { Mapping } from '../../mapping/schema.ts';
import { shellWord } from '../../model/format.ts';
import { printable } from '../../model/values.ts';

/** `needsStaleAfter` is true if a file with one snapshot would be refused for want of that flag. */
export function mappingAdvice(mapping: Mapping, sample: Sample, needsStaleAfter: boolean): string[] {
  const guess = guessMapping(mapping, sample);
  const { columns, items, where, map, set, hasOneTime, unfound } = guess;
  const flags: [flag: string, value: string][] = [];
  if (columns) flags.push(['--columns', columns.join(',')]);
  if (items) flags.push(['--items', items]);
  if (where.length > 0 && !mapping.where) flags.push(['--where', where.join(' and ')]);
  for (const [column, text] of map) flags.push(['--map', `${column}=${text}`]);
  for (const [column, value] of set) flags.push(['--set', `${column}=${value}`]);
  if (flags.length > 0 && hasOneTime && needsStaleAfter) flags.push(['--stale-after', '1d']);

  const lines = [listFields(sample)];
  if (flags.length > 0) {
    lines.push('Here is a mapping to start from. It is a guess, so add it to the command together with --dry-run:');
    lines.push(`  ${flags.map(([flag, value]) => `${flag} ${shellWord(printable(value))}`).join(' ')}`);
  }
  lines.push(...doubtsAboutPrice(guess));
  if (set.has('time')) lines.push('No field looks like a time, so that has today. Change it to the day of the data.');
  for (const column of unfound)
    lines.push(`No field looks like ${column}, so also add --map ${column}=FIELD or --set ${column}=VALUE.`);
  return lines;
}

export function settingsAdvice(source: string, { mapping, sample }: UnmappedError): string[] {
  const guess = guessMapping(mapping, sample);
  const { columns, items, where, map, set, unfound, filledColumns } = guess;
  // A poll has its own time, and offers with no provider would be left out of the index.
  map.delete('time');
  set.delete('time');
  if (mapping.kind === 'offers' && !filledColumns.includes('provider')) set.set('provider', source);
  const settings = {
    columns,
    items,
    where: where.length > 0 && !mapping.where ? where.join(' and ') : undefined,
    map: map.size > 0 ? map : undefined,
    set: set.size > 0 ? { ...mapping.set, ...Object.fromEntries(set) } : undefined,
  };
  const yamlLines = stringify(settings, { lineWidth: 0 }).trimEnd().split('\n');
  const hasGuess = Object.values(settings).some(Boolean);
  const heading = `Here is a mapping to start from. It is a guess, so put it under sources.${source} and try again:`;
  return [
    ...(hasGuess ? [heading, ...yamlLines.map((line) => `    ${line}`)] : []),
    ...doubtsAboutPrice(guess),
    ...unfound.map((column) => `No field looks like ${column}, so also add it to map or to set.`),
  ];
}

/** The price of a machine and that of one GPU are easily taken for each other. */
function doubtsAboutPrice({ map, filledColumns }: Guess): string[] {
  if (!map.has('price_per_hour')) return [];
  if (filledColumns.includes('gpu_count')) return ['If that price is for one GPU, map it to price_per_gpu_hour.'];
  return [
    "No field looks like gpu_count, so that price is taken to be for one GPU, unless the GPU's name has a count.",
  ];
}
