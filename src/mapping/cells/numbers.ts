import { CellError } from './column.ts';

export const DECIMAL_MARKS = ['point', 'comma'] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i,
  comma: /^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[+-]?\d+)?$/i,
};

/** Returns a number without its plus sign, and the spaces or apostrophes that group digits. */
const bare = (text: string) => text.replace(/^\+\s*|(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '');

function read(digits: string, mark: DecimalMark): number | undefined {
  if (!/\d/.test(digits) || !SPELLINGS[mark].test(digits)) return undefined;
  return Number(mark === 'point' ? digits.replaceAll(',', '') : digits.replaceAll('.', '').replace(',', '.'));
}

/** Returns the mark that the unmistakable values use, such as 1,5 or 0.125, or undefined if they do not settle it. */
function findDecimalMark(values: Iterable<string>): DecimalMark | undefined {
  const seen = new Set<DecimalMark>();
  for (const value of values) {
    const [only, other] = DECIMAL_MARKS.filter((mark) => read(bare(value), mark) !== undefined);
    if (only && !other) seen.add(only);
  }
  return seen.size === 1 ? [...seen][0] : undefined;
}

/** Returns the decimal mark of a column, given the separators of the cells in the files that it comes from. */
export function markOf(values: string[], delimiters: string[]): DecimalMark | undefined {
  // Files that were saved in different ways say nothing of each other's numbers.
  if (delimiters.length > 1) return undefined;
  // Where commas part the cells, decimal commas are too rare to make 1.234 doubtful.
  const isPlain = delimiters[0] === ',' && !values.some((value) => value.includes(','));
  return findDecimalMark(values) ?? (isPlain ? 'point' : undefined);
}

export const readsAsNumber = (text: string): boolean =>
  DECIMAL_MARKS.some((mark) => read(bare(text), mark) !== undefined);

/** Writes a number so that it reads the same under either decimal mark, which 1.234 would not. */
export const writeNumber = (number: number): string => String(number).replace(/^[1-9]\d{0,2}\.\d{3}$/, '$&0');

/** `mark` decides only where a value could be read both ways, as 1,234 can. */
export function parseNumber(text: string, mark: DecimalMark | undefined): number {
  const point = read(bare(text), 'point');
  const comma = read(bare(text), 'comma');
  if (point !== undefined && comma !== undefined && point !== comma) {
    if (!mark) throw new CellError(`could be ${point} or ${comma}. Say which with --decimal point or --decimal comma.`);
    return mark === 'point' ? point : comma;
  }
  const number = point ?? comma;
  if (number === undefined) throw new CellError(/^-\s*[$€£]?[\d.,]/.test(text) ? 'is below zero.' : 'is not a number.');
  return number;
}
