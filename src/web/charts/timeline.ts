/** Reduces the bands of a strip to as many as can be told apart. No band is ever dropped, however short it is. */
import { SIZE } from './chart.tsx';

/** One period of a strip. Its ends are milliseconds since the epoch, or hours of the day. */
export interface Band {
  from: number;
  to: number;
  tone: string;
  text: string;
  /** How many bands it stands for, if it was joined from several. Its text is then that of the first. */
  times?: number;
}

/** Collects the bands of one strip, in the order of time. Past the first `keptApart`, it joins those of one tone that fit into `joinedLength`. */
export class Timeline {
  readonly bands: Band[] = [];
  readonly #latestByTone = new Map<string, Band>();
  readonly #joinedLength: number;
  readonly #keptApart: number;

  constructor(joinedLength: number, keptApart = 0) {
    this.#joinedLength = joinedLength;
    this.#keptApart = keptApart;
  }

  /** Once it has more bands than a chart has pixels, it joins those that share one. So it holds a few thousand at most. */
  static ofPixels({ since, until }: { since: Date; until: Date }): Timeline {
    return new Timeline((+until - +since) / SIZE, SIZE);
  }

  add(band: Band): void {
    const latest = this.#latestByTone.get(band.tone);
    if (latest && this.bands.length >= this.#keptApart && band.to - latest.from <= this.#joinedLength) {
      latest.to = band.to;
      latest.times = (latest.times ?? 1) + (band.times ?? 1);
      return;
    }
    const added = { ...band };
    this.bands.push(added);
    this.#latestByTone.set(band.tone, added);
  }
}

/** Returns no more than about `most` bands, which together stand for all that are given. */
export function joinedInto(most: number, bands: Band[], windowLength: number): Band[] {
  let joined = bands;
  for (let length = windowLength / SIZE; joined.length > most && length < windowLength; length *= 1.25) {
    const timeline = new Timeline(length);
    for (const band of bands) timeline.add(band);
    joined = timeline.bands;
  }
  return joined;
}

/** Returns the largest limit on each count at which they add up to no more than `total`. So only the largest are cut. */
export function fairShare(total: number, counts: number[]): number {
  const ascending = counts.toSorted((a, b) => a - b);
  let left = total;
  for (const [index, count] of ascending.entries()) {
    const share = left / (ascending.length - index);
    if (count > share) return share;
    left -= count;
  }
  return Infinity;
}
