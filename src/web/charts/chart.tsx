/** What all charts share. They are drawn on the server as SVG that stretches, with their labels as ordinary text. */
import type { Child } from 'hono/jsx';
import { DateTime, Duration, type DurationLikeObject } from 'luxon';
import { DAY_MS, HOUR_MS } from '../../model/duration.ts';
import { ViewLink } from '../parts/links.tsx';
import { useView } from '../view.ts';
import { type ChartFacts, packReadings, type Reading } from './readings.ts';

/** A plot is this many units wide and high, whatever its size on the screen. */
export const SIZE = 1000;

export function useFacts(measure: string): ChartFacts {
  const { since, until, time_zone } = useView().frame.window;
  return { measure, since: +since, until: +until, timeZone: time_zone };
}

export const xOf = ({ since, until }: ChartFacts, time: number): number =>
  Math.round((10 * SIZE * (Math.min(Math.max(time, since), until) - since)) / (until - since)) / 10;

const TICK_STEPS: DurationLikeObject[] = [
  ...[1, 5, 15, 30].map((minutes) => ({ minutes })),
  ...[1, 3, 6, 12].map((hours) => ({ hours })),
  ...[1, 2, 7, 14].map((days) => ({ days })),
  ...[1, 2, 3, 6].map((months) => ({ months })),
  ...[1, 2, 5, 10].map((years) => ({ years })),
];

/** Returns round times on the reader's clock, each with its label. */
function ticksOf({ since, until, timeZone, isClock }: ChartFacts, most: number): [time: number, label: string][] {
  if (isClock) return [3, 6, 9, 12, 15, 18, 21].map((hour) => [hour, String(hour).padStart(2, '0')]);
  const step = TICK_STEPS.find((each) => (until - since) / Duration.fromObject(each).toMillis() <= most) ?? {
    years: 100,
  };
  const unit = step.years || step.months ? 'year' : step.minutes ? 'hour' : 'day';
  const ticks: [number, string][] = [];
  for (
    let time = DateTime.fromMillis(since, { zone: timeZone, locale: 'en' }).startOf(unit);
    +time < until;
    time = time.plus(step)
  ) {
    const isDate = Duration.fromObject(step).toMillis() >= DAY_MS || +time === +time.startOf('day');
    ticks.push([+time, time.toFormat(step.years ? 'yyyy' : step.months ? 'LLL yyyy' : isDate ? 'd LLL' : 'HH:mm')]);
  }
  return ticks;
}

/** A label too near an end would stick out, so it is left out. On a narrow screen every second one is hidden. */
export function TimeAxis({ facts, most }: { facts: ChartFacts; most: number }) {
  const ticks = ticksOf(facts, most).map(([time, label]) => ({ percent: (100 * xOf(facts, time)) / SIZE, label }));
  return (
    <div class={most > 5 ? 'axis dense' : 'axis'} aria-hidden="true">
      {ticks
        .filter(({ percent }) => percent > 3 && percent < 94)
        .map(({ percent, label }) => (
          <span style={`left:${percent.toFixed(1)}%`}>{label}</span>
        ))}
    </div>
  );
}

interface PlotProps {
  name?: string;
  readings: Reading[];
  /** The drawing is this many units high. */
  height?: number;
  /** The backdrop lies under the drawing, and does not stretch with it. */
  backdrop?: Child;
  children: Child;
}

export const Plot = ({ name, readings, height = SIZE, backdrop, children }: PlotProps) => (
  <div class="plot" data-name={name} data-readings={packReadings(readings)}>
    {backdrop}
    <svg viewBox={`0 0 ${SIZE} ${height}`} preserveAspectRatio="none" aria-hidden="true">
      {children}
    </svg>
  </div>
);

/** A history that would take less than this share of a chart's width is not worth drawing. */
const LEAST_SHARE_DRAWN = 0.02;
const SHORTER_WINDOWS = [
  { since: '1h', text: 'hour', lengthMs: HOUR_MS },
  { since: '24h', text: '24 hours', lengthMs: DAY_MS },
  { since: '30d', text: '30 days', lengthMs: 30 * DAY_MS },
];

function useRecordedMs(): number {
  const { now, recorded_since } = useView().frame;
  return recorded_since ? +now - +recorded_since : 0;
}

/** Whether the ledger has too little history for a chart of this window. */
export function useIsTooNew(): boolean {
  const { frame, place } = useView();
  const { since, until, ends_now } = frame.window;
  const recordedMs = useRecordedMs();
  return Boolean(place && frame.recorded_since) && ends_now && recordedMs < LEAST_SHARE_DRAWN * (+until - +since);
}

/** Leads to the longest window that a new ledger has enough history for, if there is one. */
export function ShorterWindow() {
  const recordedMs = useRecordedMs();
  const shorter = SHORTER_WINDOWS.findLast(({ lengthMs }) => recordedMs >= LEAST_SHARE_DRAWN * lengthMs);
  return shorter ? <ViewLink set={{ since: shorter.since, until: null }}>See the last {shorter.text}</ViewLink> : null;
}

export const TooNew = () => (
  <p class="note too-new">
    There is too little history for a chart yet. <ShorterWindow />
  </p>
);

interface ChartProps {
  label: string;
  facts: ChartFacts;
  children: Child;
}

/** The script fills the table in when it is opened, as it may be far longer than all the rest of the page. */
export function Chart({ label, facts, children }: ChartProps) {
  if (useIsTooNew()) return <TooNew />;
  return (
    <figure class="chart" aria-label={label} data-chart={JSON.stringify(facts)}>
      {children}
      <details class="values">
        <summary aria-label={`${label}, as a table`}>As a table</summary>
        <div class="scrolling" tabindex={0} />
      </details>
    </figure>
  );
}
