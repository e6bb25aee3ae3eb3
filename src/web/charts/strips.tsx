import type { Child } from 'hono/jsx';
import { groupBy } from '../../model/groups.ts';
import { FEWEST_READINGS_OF_A_STRIP, MOST_READINGS_OF_STRIPS } from '../limits.ts';
import { Chart, Plot, TimeAxis, useFacts, xOf } from './chart.tsx';
import type { ChartFacts, Reading } from './readings.ts';
import { type Band, fairShare, joinedInto } from './timeline.ts';

export interface Strip {
  name: string;
  /** The label stands beside the strip in place of its name. */
  label?: Child;
  bands: Band[];
}

/** Bands in these tones have an outline, so that a short one in a long window is still seen. They are drawn last, in this order. */
const OUTLINED = ['unknown', 'degraded', 'down'];

const outlinedLast = (bands: Band[]) => bands.toSorted((a, b) => OUTLINED.indexOf(a.tone) - OUTLINED.indexOf(b.tone));

/** The tone for a share from 0 to 1. Only none and all of it get the two ends of the scale. */
export const toneOfShare = (share: number): string =>
  `share-${share <= 0 ? 0 : share >= 1 ? 5 : Math.min(4, 1 + Math.floor(4 * share))}`;

/** Draws bands of one tone, in whole units. Those that touch become one bar, so the length of the path has a limit. */
function barsOf(facts: ChartFacts, bands: Band[]): string {
  const bars: { left: number; right: number }[] = [];
  for (const { from, to } of bands.toSorted((a, b) => a.from - b.from)) {
    const left = Math.round(xOf(facts, from));
    const right = Math.round(xOf(facts, to));
    const last = bars.at(-1);
    if (last && left <= last.right) last.right = right;
    else bars.push({ left, right });
  }
  return bars.map(({ left, right }) => `M${left} 0v1H${right}V0z`).join('');
}

interface StripsProps {
  label: string;
  measure: string;
  strips: Strip[];
  /** Words several bands of one tone together. With this, a chart of too many bands tells of neighbours together. Its bands must then be in the order of time. */
  describeSeveral?(tone: string, times: number): string;
  /** The bands are then hours of the day, from 0 to 24. */
  isClock?: boolean;
}

/** Rows of coloured periods. What no band covers is hatched, as it was not observed. */
export function Strips({ label, measure, strips, describeSeveral, isClock }: StripsProps) {
  const facts = { ...useFacts(measure), ...(isClock && { since: 0, until: 24, isClock }) };
  const bandCounts = strips.map(({ bands }) => bands.length);
  const mostReadings = Math.max(fairShare(MOST_READINGS_OF_STRIPS, bandCounts), FEWEST_READINGS_OF_A_STRIP);

  function readingsOf(bands: Band[]): Reading[] {
    const told = describeSeveral ? joinedInto(mostReadings, bands, facts.until - facts.since) : bands;
    return outlinedLast(told).map(({ from, to, tone, text, times }) => [
      from,
      to,
      times && describeSeveral ? describeSeveral(tone, times) : text,
    ]);
  }

  return (
    <Chart label={label} facts={facts}>
      <div class="strips">
        {strips.map(({ name, label = name, bands }) => (
          <>
            <span>{label}</span>
            <Plot name={name} readings={readingsOf(bands)} height={1}>
              {[...groupBy(outlinedLast(bands), ({ tone }) => tone)].map(([tone, own]) => (
                <path class={`band tone-${tone}`} d={barsOf(facts, own)} />
              ))}
            </Plot>
          </>
        ))}
        <TimeAxis facts={facts} most={8} />
      </div>
    </Chart>
  );
}
