/** The life of one alert, as a pure function. */

/** A subject that is firing, or about to. One that is neither is not kept. */
export interface Tracked {
  name: string;
  isFiring: boolean;
  /** Since when its condition has been seen, without a break, to disagree with `isFiring`. */
  turningSinceMs: number | null;
}

export interface Timing {
  forMs: number;
  resolveAfterMs: number;
}

export interface Step {
  isFiring: boolean;
  turningSinceMs: number | null;
  event?: 'firing' | 'resolved';
}

/** `holds` is null while it is not known, which stops the clock and starts it anew. */
export function step(previous: Step | undefined, holds: boolean | null, nowMs: number, timing: Timing): Step {
  const isFiring = previous?.isFiring ?? false;
  if (holds === null || holds === isFiring) return { isFiring, turningSinceMs: null };

  const turningSinceMs = previous?.turningSinceMs ?? nowMs;
  if (nowMs - turningSinceMs < (holds ? timing.forMs : timing.resolveAfterMs)) return { isFiring, turningSinceMs };
  return { isFiring: holds, turningSinceMs: null, event: holds ? 'firing' : 'resolved' };
}
