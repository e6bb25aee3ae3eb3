/** A log says nothing of what came after its last time, but a snapshot has to hold for some time. */
export const END_OF_LOG_MS = 1;

/** The rows of one moment. Of rows that disagree on their cluster's name or size, the first in `rows` holds. */
export interface MomentRows {
  /** These are all the rows that hold, unless `ended` is given. They are then only those that begin. */
  rows: number[];
  /** The rows that held at the moment before, and do not any more. */
  ended?: number[];
}

/** Says which of a file's rows make up each snapshot, and how long that holds. */
export interface Timeline {
  /** There is one for each snapshot, in order of time. A `rowCount` is that of the rows which begin then. */
  moments: { timeMs: number; holdsMs: number; rowCount: number }[];
  /** Yields the rows of each moment. The first moment, and each that follows a gap, has all that hold. */
  rowsOfEach(): Iterable<MomentRows>;
  /** A log or a file of spans says itself how long its rows hold, up to this time. */
  statedUntilMs?: number;
  /** Sentences that say what was assumed or passed over. */
  remarks: string[];
}

/** Passes the moments on, but gives the one at `wholeIndex` all the rows that hold. */
export function* withWholeMoment(moments: Iterable<MomentRows>, wholeIndex: number): Iterable<MomentRows> {
  const holding = new Set<number>();
  let index = 0;
  for (const moment of moments) {
    const { rows, ended } = moment;
    if (index <= wholeIndex) {
      if (!ended) holding.clear();
      for (const row of ended ?? []) holding.delete(row);
      for (const row of rows.toReversed()) holding.add(row);
    }
    yield index++ === wholeIndex ? { rows: [...holding].reverse() } : moment;
  }
}
