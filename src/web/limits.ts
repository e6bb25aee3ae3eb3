/** What readers may cost the process, which may also be polling. docs/limits.md lists these. */
import { getHeapStatistics } from 'node:v8';
import { MINUTE_MS, SECOND_MS } from '../model/duration.ts';

export const CONNECTIONS = 3;
/** One answer runs so many queries at once, so that one which is stuck leaves a connection to the others. */
export const QUERIES_AT_ONCE = CONNECTIONS - 1;
export const QUERY_TIMEOUT_SECONDS = 30;

/** The wait is shorter than that of a page for its own refresh, so that the page can say why it is not current. */
export const PAGE_TURNS = { atOnce: 4, longestWaitMs: 40 * SECOND_MS };
/** A streamed answer holds a connection for as long as its reader takes, so one is always left for the others. */
export const STREAM_TURNS = { atOnce: CONNECTIONS - 1, longestWaitMs: 5 * MINUTE_MS };
export const MAX_WAITING = 32;
export const LONGEST_STALL_MS = 15 * SECOND_MS;
export const LONGEST_TURN_MS = 10 * MINUTE_MS;

/** So much of the start of an answer is held back, and for so long, so that a failure in it still gets its own status. */
export const MAX_HELD_BYTES = 1e6;
export const LONGEST_HOLD_MS = 400;

/** The limit on the rows that one answer loads. All the answers together then leave most of the heap to the polls. */
export const MAX_LOADED_BYTES = Math.min(getHeapStatistics().heap_size_limit / 16, 100e6);

/** Nothing else runs while a page is being drawn, so even a list that is asked for whole has an end. */
export const MOST_ROWS_DRAWN = 5000;
export const MOST_SPANS_DRAWN = 30_000;

/** These keep a page small, whatever the fleet and the window. A list has so many rows at most until it is asked for whole. */
export const MOST_ROWS_AT_FIRST = 100;
export const MOST_CLAIM_ROWS_AT_FIRST = 500;
/** A reading of a chart names so many of its lines, and counts the others. */
export const MOST_LINES_READ = 20;
/** All the strips of a chart share this many periods that can be pointed at. */
export const MOST_READINGS_OF_STRIPS = 4000;
export const FEWEST_READINGS_OF_A_STRIP = 20;

/** The list of claims works months out until their claims have had so many rows, unless it is asked for whole. */
export const MOST_CLAIM_ROWS_ADDED_UP = 6000;
export const MAX_FORM_BYTES = 32_000;

/** These bound a scrape of /metrics/ledger. A label can be 1,000 characters long, so a count alone would not. */
export const MAX_SERIES_PER_METRIC = 2000;
export const MAX_BYTES_PER_METRIC = 500_000;

/** More lines of a chart than this cannot be told apart by their colours. So no more models than this are compared. */
export const MOST_COLOURED_LINES = 8;
