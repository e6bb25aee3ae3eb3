/** Finds the header of a CSV file, which may stand below a title, and the separator of its cells. */
import { parse } from 'csv-parse/sync';
import { greatest } from 'd3-array';
import { MAX_SAMPLE_ITEMS, type Sample } from '../sample.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_LINES = 100;

export interface Header {
  /** The number of lines up to the first row. */
  line: number;
  delimiter: string;
  /** The names as they are written. */
  names: string[];
  /** The text after the header. */
  rest: string;
}

/** Returns the column that a header's cell names, if it is one of gpuledger's own. */
export const headerName = (cell: string): string =>
  cell
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

/** Returns a text that is equal for a header's cell and a mapping's name for it. */
export const fieldKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');

/** One of the first lines, read with one of the separators. */
interface Candidate {
  index: number;
  delimiter: string;
  cells: string[];
}

const splitLines = (text: string) => text.split(/(?<=\n|\r(?!\n))/);

function cellsOf(line: string, delimiter: string): string[] {
  const [cells = []] = parse(line, { delimiter, trim: true, relax_quotes: true, skip_records_with_error: true });
  return cells;
}

function* candidatesIn(lines: string[]): Iterable<Candidate> {
  for (const [index, line] of lines.slice(0, MAX_TITLE_LINES).entries()) {
    for (const delimiter of DELIMITERS) yield { index, delimiter, cells: cellsOf(line, delimiter) };
  }
}

const filledCount = ({ cells }: Candidate) => cells.filter(Boolean).length;

/**
 * Takes the first line that has the most of the `needed` fields. Of several such, it takes one that names two fields
 * which are needed or `known`. If no line does, it takes the first of the widest, for a message to show.
 */
export function findHeader(start: string, needed: string[], known: string[]): Header {
  const lines = splitLines(start);
  const neededKeys = new Set(needed.map(fieldKey));
  const knownKeys = new Set([...neededKeys, ...known.map(fieldKey)]);
  const bestRank = 3 * neededKeys.size + 2;
  let best: Candidate | undefined;
  let rankOfBest = 0;
  for (const candidate of candidatesIn(lines)) {
    const keys = [...new Set(candidate.cells.map(fieldKey))];
    const knownCount = keys.filter((key) => knownKeys.has(key)).length;
    const rank = 3 * keys.filter((key) => neededKeys.has(key)).length + Math.min(2, knownCount);
    if (rank <= rankOfBest || filledCount(candidate) < Math.min(2, lines.length - 1)) continue;
    best = candidate;
    rankOfBest = rank;
    if (rank === bestRank) break;
  }
  best ??= greatest(candidatesIn(lines), filledCount);
  const { index = 0, delimiter = ',', cells = [] } = best ?? {};
  return { line: index + 1, delimiter, names: cells, rest: lines.slice(index + 1).join('') };
}

/** Makes the header of a file that has none. Its rows begin at the first line that has a cell for each name. */
export function headerFrom(start: string, names: string[]): Header {
  const lines = splitLines(start);
  const candidates = [...candidatesIn(lines)];
  const fitting = candidates.find((each) => each.cells.length === names.length && filledCount(each) > 1);
  const { delimiter = ',' } = fitting ?? greatest(candidates, filledCount) ?? {};
  // Only a title, which fills one cell, may be passed over. A row that is too short or too long must be seen.
  const first = candidates.find((each) => each.delimiter === delimiter && filledCount(each) > 1);
  const index = first?.index ?? 0;
  return { line: index, delimiter, names, rest: lines.slice(index).join('') };
}

export function sampleOf({ names, delimiter, rest }: Header): Sample {
  const lacksHeader = names.some((name) => /^[$€£]?\d+[.,:/-]\d|^\d{10}/.test(name));
  const fieldNames = lacksHeader ? names.map((_, index) => `column_${index + 1}`) : names;
  const rows = splitLines(rest)
    .slice(0, MAX_SAMPLE_ITEMS)
    .map((line) => cellsOf(line, delimiter))
    .filter((cells) => cells.some(Boolean));
  const itemOf = (cells: string[]) =>
    Object.fromEntries(fieldNames.flatMap((name, index) => (name ? [[name, cells[index] ?? '']] : [])));
  if (lacksHeader) rows.unshift(names);
  return { items: rows.length > 0 ? rows.map(itemOf) : [itemOf([])], lacksHeader };
}
