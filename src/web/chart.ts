/** What the page tells the browser to draw. Times are in milliseconds since the Unix epoch. */

export type Period = [fromMs: number, toMs: number];

interface OverTime {
  window: Period;
  timeZone: string;
}

export interface LineChart extends OverTime {
  kind: 'lines';
  currency: string;
  lines: { name: string; points: [timeMs: number, value: number | null][] }[];
  unknown: Period[];
}

/** Rows of coloured periods. */
export interface BandChart extends OverTime {
  kind: 'bands';
  rows: { name: string; bands: Band[] }[];
}

/** `tone` is a state, or a share from 0 to 1. */
export type Band = [fromMs: number, toMs: number, tone: string | number, label: string];

/** Shares from 0 to 1, with null where nothing is known. */
export interface GridChart {
  kind: 'grid';
  columns: string[];
  rows: { name: string; shares: (number | null)[] }[];
}

export type Chart = LineChart | BandChart | GridChart;
