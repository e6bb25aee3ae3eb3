/** Shows what a refused file holds, and the flags of a mapping that may fit it. */
import { guessMapping } from '../../import/guess/guess.ts';
import { listFields, type Sample } from '../../mapping/sample.ts';
import type { Mapping } from '../../mapping/schema.ts';
import { printable } from '../../model/values.ts';

/** The names in it come from the file, so the shell must take all of it as one word. */
const shellWord = (text: string) =>
  /^[\w.,=/-]+$/.test(text) ? text : `'${printable(text).replaceAll("'", String.raw`'\''`)}'`;

/** `needsStaleAfter` is true if a file with one snapshot would be refused for want of that flag. */
export function mappingAdvice(mapping: Mapping, sample: Sample, needsStaleAfter: boolean): string[] {
  const { columns, items, where, map, set, hasOneTime, unfound } = guessMapping(mapping, sample);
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
    lines.push(`  ${flags.map(([flag, value]) => `${flag} ${shellWord(value)}`).join(' ')}`);
  }
  if (map.has('price_per_hour') && (map.has('gpu_count') || sample.items.some((item) => 'gpu_count' in item)))
    lines.push('If that price is for one GPU, map it to price_per_gpu_hour.');
  if (set.has('time')) lines.push('No field looks like a time, so that has today. Change it to the day of the data.');
  for (const column of unfound)
    lines.push(`No field looks like ${column}, so also add --map ${column}=FIELD or --set ${column}=VALUE.`);
  return lines;
}
