import { DateTime, FixedOffsetZone } from 'luxon';
import { DAY_MS, SECOND_MS } from '../../model/duration.ts';
import { CellError } from './column.ts';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const SPREADSHEET_EPOCH_MS = Date.UTC(1899, 11, 30);
const UNREADABLE = 'is not a time that can be read. Write it as in 2026-06-22T21:34:00Z.';

/** A time of day has colons or dots. The end of a date such as `22. 06.26` is not one. */
const CLOCK =
  /(?:[T\s,]+|\sat\s)(\d\d?)(?::|(?<![./-]\s\d\d?)\.)(\d\d)(?:(?::|(?<=\.\d\d)\.)(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*((?:Z|UTC|GMT)?(?:[+-]\d\d?(?::?\d\d)?)?)$/i;
/** The name of a file cannot have colons, so it has a time such as `20260622T2134Z` or `2026-06-22_21-34-00`. */
const STAMP =
  /^(\d{8}(?=[T_-]|\d{4})|\d{4}-\d\d-\d\d(?=[T_]|-\d\d-?\d))[T_-]?(\d\d)(?:[_-]?(\d\d)(?:[_-]?(\d\d))?)?(?=(?:\.\d{3,})?(?:Z|\+\d{4})?$)/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;
const YEAR_LAST = /^(\d\d?)([/.-])\s?(\d\d?)\2\s?(\d{4}|\d\d)(?!\d)/;

/** Returns the order that the unmistakable dates have, such as 22/06/2026, or undefined if they do not settle it. */
export function findDateOrder(values: Iterable<string>): DateOrder | undefined {
  const seen = new Set<DateOrder>();
  for (const value of values) {
    const [, first, separator, second, year] = YEAR_LAST.exec(value.replace(WEEKDAY, '')) ?? [];
    // 26-06-22 could as well begin with its year.
    if (separator === '-' && year?.length === 2) return undefined;
    if (Number(first) > 12) seen.add('dmy');
    if (Number(second) > 12) seen.add('mdy');
  }
  return seen.size === 1 ? [...seen][0] : undefined;
}

export interface ParsedTime {
  timeMs: number;
  /** False if `zone` had to be applied. */
  hasOffset: boolean;
}

export function parseTime(text: string, order: DateOrder | undefined, zone: string): ParsedTime {
  if (/^\d{10}([.,]\d+)?$/.test(text))
    return { timeMs: Math.round(Number(text.replace(',', '.')) * SECOND_MS), hasOffset: true };
  // These are Unix milliseconds, microseconds and nanoseconds.
  if (/^\d{13}(\d{3}|\d{6}|[.,]\d+)?$/.test(text)) return { timeMs: Number(text.slice(0, 13)), hasOffset: true };

  const { parts, offset } = /^\d{5}([.,]\d+)?$/.test(text) ? fromDayNumber(text) : fromWords(text, order);
  const fixedZone =
    offset && FixedOffsetZone.parseSpecifier(`UTC${offset.replace(/^[a-z]+/i, '').replace(/(?<=\d\d)(?=\d\d)/, ':')}`);
  const time = DateTime.fromObject(parts, { zone: fixedZone || zone });
  if (!time.isValid || time.year < 2000) throw new CellError(UNREADABLE);
  if (time.hour !== parts.hour && parts.hour !== 24)
    throw new CellError(`never came in ${zone}, as the clocks went forward.`);
  if (time.getPossibleOffsets().length > 1) {
    throw new CellError(`came twice in ${zone}, when the clocks went back. Give it an offset, such as +01:00.`);
  }
  return { timeMs: time.toMillis(), hasOffset: offset !== '' };
}

/** Returns true if the text is a time under some order of day and month. */
export const readsAsTime = (text: string): boolean =>
  DATE_ORDERS.some((order) => {
    try {
      return Boolean(parseTime(text, order, 'UTC'));
    } catch (error) {
      if (error instanceof CellError) return false;
      throw error;
    }
  });

/** Reads what a spreadsheet writes for a date whose cell has lost its format. */
function fromDayNumber(text: string) {
  const seconds = Math.round((Number(text.replace(',', '.')) * DAY_MS) / SECOND_MS);
  return {
    parts: DateTime.fromMillis(SPREADSHEET_EPOCH_MS + seconds * SECOND_MS, { zone: 'UTC' }).toObject(),
    offset: '',
  };
}

function fromWords(written: string, order: DateOrder | undefined) {
  const text = written
    .replace(WEEKDAY, '')
    .replace(STAMP, (_, date, hour, minute = '00', second = '00') => `${date} ${hour}:${minute}:${second}`);
  const [clock = '', hours = 0, minute = 0, second = 0, fraction = '', half, offset = ''] = CLOCK.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const [year, month, day] = parseDate(text.slice(0, text.length - clock.length), order).map(Number);
  if (!month || !day || year === undefined || Number.isNaN(year)) throw new CellError(UNREADABLE);
  const millisecond = Number(fraction.padEnd(3, '0').slice(0, 3));
  const parts = {
    year: year < 100 ? 2000 + year : year,
    month,
    day,
    hour,
    minute: Number(minute),
    second: Number(second),
    millisecond,
  };
  return { parts, offset };
}

/** Returns the year, the month and the day. */
function parseDate(date: string, order: DateOrder | undefined): unknown[] {
  const yearFirst = /^(\d{4})[/.-](\d\d?)[/.-](\d\d?)$/.exec(date) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(date);
  if (yearFirst) return yearFirst.slice(1);

  const [whole, first, separator, second, year] = YEAR_LAST.exec(date) ?? [];
  if (whole === date) {
    if (order === 'ymd') return [first, second, year];
    // Nobody who writes dates with dots puts the month first.
    const known =
      order ?? (separator === '.' || (Number(first) === Number(second) && year?.length === 4) ? 'dmy' : undefined);
    if (!known) throw new CellError('can be read in more than one order. Say which with --date-order dmy, mdy or ymd.');
    return known === 'dmy' ? [year, second, first] : [year, first, second];
  }

  const words = date
    .toLowerCase()
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .split(/[\s,./-]+/);
  const monthOf = (word: string) => (word.length >= 3 ? MONTHS.findIndex((name) => name.startsWith(word)) + 1 : 0);
  const [a = '', b = ''] = words.filter((word) => !monthOf(word));
  const month = words.length === 3 ? words.map(monthOf).find(Boolean) : undefined;
  return a.length === 4 ? [a, month, b] : [b, month, a];
}
