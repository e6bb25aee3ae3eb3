/** Values that an API should never send, and a way to put them anywhere in an answer. */
import fc from 'fast-check';

/** These stand for JSON that JavaScript cannot write. */
const RAW = { '"@huge"': '1e999', '"@deep"': `${'['.repeat(20_000)}${']'.repeat(20_000)}` };

const HOSTILE = [
  ...['', 'a\0b', '\0', '\ud800', `${'x'.repeat(999)}😀`, 'x'.repeat(2 ** 20), '\x1b[2J', '__proto__', 'other'],
  ...["'); drop table polls; --", '9999-99-99T00:00:00Z', '2999-12-31T23:59:59Z', 'X_99999999999GB', '@huge', '@deep'],
  ...[-1, 0, 0.5, 3, 1e-320, 2 ** 31, 2 ** 63, 1e308],
  ...[null, undefined, true, [], {}, [null], { 'a\0\ud800': 1 }],
];

function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])]);
}

/** Generates a few changes to a value, each as a path and what to put there. */
export const mutationsOf = (value) =>
  fc.array(fc.tuple(fc.constantFrom(...pathsIn(value)), fc.constantFrom(...HOSTILE)), { minLength: 1, maxLength: 6 });

export function mutated(original, mutations) {
  const copy = JSON.parse(JSON.stringify(original));
  for (const [path, value] of mutations) {
    const parent = path.slice(0, -1).reduce((node, key) => node?.[key], copy);
    if (typeof parent === 'object' && parent !== null) parent[path.at(-1)] = structuredClone(value);
  }
  return copy;
}

export const hostileJson = (value) =>
  Object.entries(RAW).reduce((json, [mark, raw]) => json.replaceAll(mark, raw), JSON.stringify(value) ?? '');
