/** A log says nothing of what came after its last time, but a snapshot has to hold for some time. */
export const END_OF_LOG_MS = 1;

/** Says which of a file's rows make up each snapshot, and how long that holds. */
export interface Timeline {
  /** There is one for each snapshot, in order of time. A `rowCount` is that of the rows which begin then. */
  moments: { timeMs: number; holdsMs: number; rowCount: number }[];
  /** Yields all the rows that hold at each moment. */
  rowsOfEach(): Iterable<number[]>;
  /** Sentences that say what was assumed or passed over. */
  remarks: string[];
}
