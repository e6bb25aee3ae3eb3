/** The limits on what a mapping reads and does. docs/mappings.md states them. */
import { SECOND_MS } from '../model/duration.ts';

export const MAX_ROWS = 10_000_000;
export const MAX_CSV_ROW_LENGTH = 2 ** 20;

// These three hold for one JSON file, or for one line of JSON Lines, as that is in memory whole.
export const MAX_JSON_LENGTH = 64 * 2 ** 20;
export const MAX_JSON_CONTAINERS = 1_000_000;
export const MAX_JSON_DEPTH = 64;

/** The time that an expression may take on one item. Those of real mappings take microseconds. */
export const ITEM_TIMEOUT_MS = 5 * SECOND_MS;
/** Over many items, an expression may take this long for each, so that a slow one cannot go on for hours. */
export const MEAN_ITEM_TIMEOUT_MS = 5;
/** The expression `items` works on a whole answer. */
export const ANSWER_TIMEOUT_MS = 20 * SECOND_MS;
export const PATTERN_TIMEOUT_MS = SECOND_MS;
/** JSONata works on all the entries of a table at once, and counts each of them as one step deeper. */
export const MAX_EXPRESSION_DEPTH = 10_000;
export const MAX_LIST_LENGTH = 1_000_000;
export const MAX_RANGE_LENGTH = 10_000;
/** The length of all the long texts and the ranges that an expression makes for one item. */
export const MAX_MADE_LENGTH = 4 * 2 ** 20;
