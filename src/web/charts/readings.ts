/** What a chart tells the script, which makes tooltips and tables of it. Times are in milliseconds since the epoch. */

/** What the chart shows for one period, in lines of text. Of two that overlap, the later is pointed at. */
export type Reading = [fromMs: number, toMs: number, ...lines: string[]];

export interface ChartFacts {
  /** What the values are, with their unit. */
  measure: string;
  since: number;
  until: number;
  timeZone: string;
  /** The axis is then the hours of a day from 0 to 24, and not a window of time. */
  isClock?: boolean;
}

/** A block of a map of nodes has so many cells on each side. They fill it row by row. */
export const BLOCK_SIDE = 10;

export interface BlockCells {
  names: string[];
  texts: string[];
  /** For each cell, the place of its text among those. */
  textOfEach: number[];
}

/** A line is cut into parts here, as the name before it and the value after it each come many times. */
const SEPARATOR = ': ';

/** The readings are most of a page, so each text is written once, and each start counts from the end before it. */
interface PackedReadings {
  texts: string[];
  periods: [afterMs: number, lengthMs: number, ...lines: number[][]][];
}

export function packReadings(readings: Reading[]): string {
  const indexes = new Map<string, number>();
  function indexOf(text: string): number {
    const index = indexes.get(text) ?? indexes.size;
    indexes.set(text, index);
    return index;
  }
  const periods: PackedReadings['periods'] = [];
  let endMs = 0;
  for (const [fromMs, toMs, ...lines] of readings) {
    periods.push([fromMs - endMs, toMs - fromMs, ...lines.map((line) => line.split(SEPARATOR).map(indexOf))]);
    endMs = toMs;
  }
  return JSON.stringify({ texts: [...indexes.keys()], periods });
}

export function unpackReadings(packed: string): Reading[] {
  const { texts, periods }: PackedReadings = JSON.parse(packed);
  const readings: Reading[] = [];
  let endMs = 0;
  for (const [afterMs, lengthMs, ...lines] of periods) {
    const fromMs = endMs + afterMs;
    endMs = fromMs + lengthMs;
    readings.push([fromMs, endMs, ...lines.map((parts) => parts.map((index) => texts[index]).join(SEPARATOR))]);
  }
  return readings;
}
