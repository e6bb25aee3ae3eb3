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
