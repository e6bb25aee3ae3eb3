/**
 * A scraper may stamp each provider's rows with the time at which it read them. If each of those times were a
 * snapshot, every other provider would sell out at each. This finds the times that belong to one run of the scraper.
 */

import type { Getter } from '../mapping/cells/cells.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../model/duration.ts';
import { counted, decimal } from '../model/format.ts';
import type { RowsAtTime } from './layout.ts';
import { medianSpacingMs } from './spacing.ts';

/** A run lasts for at most this share of the time from one run to the next. */
const MAX_RUN_SHARE = 0.1;

interface Run extends RowsAtTime {
  providers: Set<string | null>;
}

/**
 * A scraper may also stamp each GPU, or write a file for each, so that providers repeat within a run. This joins the
 * times that follow each other within a minute, for as long as no offer repeats.
 */
export function joinBursts(times: RowsAtTime[], identitiesIn: (rows: number[]) => Set<string>): RowsAtTime[] {
  const bursts: RowsAtTime[] = [];
  let lastMs = Number.NEGATIVE_INFINITY;
  let identities: Set<string> | undefined;
  for (const { timeMs, rows } of times) {
    const burst = timeMs - lastMs < MINUTE_MS ? bursts.at(-1) : undefined;
    const own = burst && identitiesIn(rows);
    const earlier = burst && (identities ?? identitiesIn(burst.rows));
    lastMs = timeMs;
    if (burst && own && earlier && countShared(earlier, own) === 0) {
      for (const row of rows) burst.rows.push(row);
      for (const identity of own) earlier.add(identity);
      identities = earlier;
    } else {
      bursts.push({ timeMs, rows: [...rows] });
      identities = own;
    }
  }
  return bursts;
}

/** Takes the file's times in rising order. A run has the time at which it began, as a poll has. */
export function joinRuns(
  times: RowsAtTime[],
  providerOf: Getter<string>,
  staleAfterMs: number | undefined,
): RowsAtTime[] {
  const stamps = times.map((time) => ({ ...time, providers: new Set(time.rows.map(providerOf)) }));
  // A file with a single run does not show how often the scraper runs.
  const assumedSpacingMs = Math.min(staleAfterMs ?? HOUR_MS, DAY_MS);
  const longestRunFor = (runs: Run[]) =>
    MAX_RUN_SHARE * (medianSpacingMs(runs.map(({ timeMs }) => timeMs)) ?? assumedSpacingMs);

  // Shorter runs lie closer together, which can shorten them again.
  let longestMs = Number.POSITIVE_INFINITY;
  let runs = joinWithin(stamps, longestMs);
  while (longestRunFor(runs) < longestMs) {
    longestMs = longestRunFor(runs);
    runs = joinWithin(stamps, longestMs);
  }
  return runs;
}

function joinWithin(stamps: Run[], longestMs: number): Run[] {
  const runs: Run[] = [];
  for (const { timeMs, rows, providers } of stamps) {
    const run = runs.at(-1);
    // A snapshot with nothing in it shares no provider with any other, and yet is one of its own.
    const canJoin = run && run.rows.length > 0 && rows.length > 0;
    if (canJoin && timeMs - run.timeMs <= longestMs && countShared(run.providers, providers) === 0) {
      for (const row of rows) run.rows.push(row);
      for (const provider of providers) run.providers.add(provider);
    } else {
      runs.push({ timeMs, rows: [...rows], providers: new Set(providers) });
    }
  }
  return runs;
}

const countShared = (earlier: Run['providers'], later: Run['providers']) =>
  [...later].filter((provider) => earlier.has(provider)).length;

export function remarksOnRuns(runs: RowsAtTime[], providerOf: Getter<string>, timeCount: number): string[] {
  const remarks: string[] = [];
  if (runs.length < timeCount) {
    remarks.push(
      `The file's ${counted(timeCount, 'time')} were read as ${counted(runs.length, 'snapshot')}, ` +
        'as times that lie close together list different offers.',
    );
  }
  const providersOfRuns = runs.map(({ rows }) => new Set(rows.map(providerOf)));
  const partial = providersOfRuns.filter((providers, index) => {
    const earlier = providersOfRuns[index - 1];
    return earlier && 2 * countShared(earlier, providers) < earlier.size;
  });
  if (2 * partial.length >= runs.length && partial.length > 1) {
    remarks.push(
      `${decimal(partial.length, 0)} of the ${counted(runs.length, 'snapshot')} lack most providers of the one before, ` +
        'whose offers are then delisted. If the providers were read at different times, import each under its own ' +
        '--source.',
    );
  }
  return remarks;
}
