import { extent, ticks } from 'd3-array';
import type { Child } from 'hono/jsx';
import { MOST_COLOURED_LINES, MOST_LINES_READ } from '../limits.ts';
import { Legend } from '../parts/boxes.tsx';
import { Chart, Plot, SIZE, TimeAxis, useFacts, xOf } from './chart.tsx';
import type { ChartFacts, Reading } from './readings.ts';

export interface Line {
  name: string;
  tone: string;
  /** The value of each bucket that has one, by the bucket's start. */
  values: Map<number, number>;
}

/** The lines that come after the coloured ones are grey. */
export const toneOfLine = (place: number): string => (place < MOST_COLOURED_LINES ? `line-${place}` : 'other');

export function LineLegend({ lines }: { lines: Line[] }) {
  const entries = lines.filter(({ tone }) => tone !== 'other').map(({ tone, name }): [string, string] => [tone, name]);
  if (entries.length < lines.length) entries.push(['other', `${lines.length - entries.length} more`]);
  return <Legend entries={[...entries, ['unknown', 'not observed']]} />;
}

interface LinesProps {
  label: string;
  legend?: Child;
  measure: string;
  stepMs: number;
  /** The first is drawn on top, and is named first. */
  lines: Line[];
  /** Says why a bucket has no value at all, or returns null if it was not observed. */
  whyNone(timeMs: number): string | null;
  format(value: number): string | null;
  /** The ends of the scale, if they do not follow the values. */
  range?: [number, number];
  isLarge?: boolean;
}

function bucketsOf({ since, until }: ChartFacts, stepMs: number): number[] {
  const first = Math.floor(since / stepMs) * stepMs;
  return Array.from({ length: Math.ceil((until - first) / stepMs) }, (_, index) => first + index * stepMs);
}

/** Draws each run of the buckets as one hatched area. */
function hatch(facts: ChartFacts, buckets: Set<number>, stepMs: number) {
  const percentAt = (time: number) => (100 * xOf(facts, time)) / SIZE;
  const starts = [...buckets].filter((time) => !buckets.has(time - stepMs));
  const ends = [...buckets].filter((time) => !buckets.has(time + stepMs)).map((time) => time + stepMs);
  return starts.map((start, index) => (
    <i class="unobserved" style={`left:${percentAt(start)}%;right:${100 - percentAt(ends[index] ?? start)}%`} />
  ));
}

/** A value stands for its whole bucket, so a line goes in steps. It breaks where there is no value. */
export function Lines({ label, legend, measure, stepMs, lines, whyNone, format, range, isLarge }: LinesProps) {
  const facts = useFacts(measure);
  const buckets = bucketsOf(facts, stepMs);
  const [least = 0, most = 1] = extent(lines.flatMap(({ values }) => [...values.values()]));
  const tickCount = isLarge ? 5 : 3;
  // The scale is never so fine that a cent looks like a crash.
  const margin = Math.max(0.08 * (most - least), 0.04 * most);
  const [bottom, top] = range ?? [Math.max(0, least - margin), most + margin];
  const yOf = (value: number) => Math.round((SIZE * (top - value)) / (top - bottom));
  const levels = lines.some(({ values }) => values.size > 0) ? ticks(bottom, top, tickCount) : [];

  function pathOf({ values }: Line): string {
    const steps = buckets.map((time) => {
      const value = values.get(time);
      if (value === undefined) return '';
      const before = values.get(time - stepMs);
      const start = before === undefined ? `M${xOf(facts, time)} ${yOf(value)}` : `V${yOf(value)}`;
      const end = `H${xOf(facts, time + stepMs)}`;
      // A run of one value needs only its start and its end.
      return (before === value ? '' : start) + (values.get(time + stepMs) === value ? '' : end);
    });
    return steps.join('');
  }

  function textsAt(time: number): string[] {
    const [first, ...others] = lines.map(({ name, values }) => ({ name, value: values.get(time) }));
    const known = [first, ...others.sort((a, b) => (a.value ?? Infinity) - (b.value ?? Infinity))];
    const texts = known.flatMap((line) => (line?.value === undefined ? [] : `${line.name}: ${format(line.value)}`));
    const leftOut = texts.length - MOST_LINES_READ;
    return leftOut > 1 ? [...texts.slice(0, MOST_LINES_READ), `and ${leftOut} higher`] : texts;
  }
  const readings = buckets.map((time): Reading => {
    const texts = textsAt(time);
    return [time, time + stepMs, ...(texts.length > 0 ? texts : [whyNone(time) ?? 'not observed'])];
  });
  const unobserved = new Set(
    buckets.filter((time) => !lines.some(({ values }) => values.has(time)) && whyNone(time) === null),
  );

  return (
    <Chart label={label} facts={facts}>
      {legend}
      <div class={isLarge ? 'lines large' : 'lines'}>
        <div class="levels" aria-hidden="true">
          {levels.map((level) => (
            <span style={`top:${(100 * yOf(level)) / SIZE}%`}>{format(level)}</span>
          ))}
        </div>
        <Plot readings={readings} backdrop={hatch(facts, unobserved, stepMs)}>
          <path class="grid" d={levels.map((level) => `M0 ${yOf(level)}H${SIZE}`).join('')} />
          {lines.toReversed().map((line) => (
            <path class={`line tone-${line.tone}`} d={pathOf(line)} />
          ))}
        </Plot>
        <TimeAxis facts={facts} most={isLarge ? 11 : 5} />
      </div>
    </Chart>
  );
}
