/** The property tests run on a grid of half hours, so that a model can look at every moment in turn. */
import { expect } from 'vitest';
import { MINUTE_MS } from '../../src/model/duration.ts';

export const TICK_MS = 30 * MINUTE_MS;
export const TICK_HOURS = 0.5;

// The evening before Europe's clocks go forward.
const START_MS = Date.parse('2026-03-28T18:00:00Z');

export const timeAt = (tick) => new Date(START_MS + tick * TICK_MS);
export const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const ratio = (part, whole) => (whole > 0 ? part / whole : null);
export const mean = (values) => ratio(sum(values), values.length);
export const distinct = (values) => [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];

/** Gives each poll its tick. A step of zero or less is a repeat or a poll that arrives late. */
export function schedule(polls) {
  let tick = 2;
  return polls.map((poll) => {
    tick = Math.max(0, tick + poll.step);
    return { ...poll, tick };
  });
}

/** The same rows in any order, on the columns that the model has. Numbers may differ by the rounding of money. */
export function expectRows(actual, expected) {
  const columns = Object.keys(expected[0] ?? actual[0] ?? {});
  const mapRow = (row, change) =>
    Object.fromEntries(columns.map((name) => [name, typeof row[name] === 'number' ? change(row[name]) : row[name]]));
  const sorted = (rows, change) =>
    rows
      .map((row) => [JSON.stringify(mapRow(row, (number) => number.toFixed(2))), mapRow(row, change)])
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, row]) => row);
  expect(sorted(actual, Number)).toEqual(sorted(expected, (number) => expect.closeTo(number, 5)));
}
