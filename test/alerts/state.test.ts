import { expect, test } from 'vitest';
import { step } from '../../src/alerts/state.ts';

const IS_MET = { T: true, f: false, '?': null };

/** One character a second in, and one out: F where it fires, R where it resolves. */
function run(input, timing) {
  let state = null;
  return [...input]
    .map((character, second) => {
      state = step(state, IS_MET[character], 1000 * second, timing);
      return state.event?.[0].toUpperCase() ?? '.';
    })
    .join('');
}

test.each([
  ['fires once it has held, and resolves once it has not', 'TTTTTffffff', '..F.....R..'],
  ['does not fire for a blip', 'TTfTTfTTf', '.........'],
  ['does not resolve or fire again while it flaps', 'TTTffTfffTfT', '..F.........'],
  ['is not fired by unknown time', 'TT????TTT', '........F'],
  ['is not resolved by unknown time', 'TTTff?????ffff', '..F..........R'],
  ['fires again for a new incident', 'TTTffffTTT', '..F...R..F'],
])('an alert %s', (_, input, events) => {
  expect(run(input, { forMs: 2000, resolveAfterMs: 3000 })).toBe(events);
});

test('an alert with no "for" fires at once', () => {
  expect(run('fT', { forMs: 0, resolveAfterMs: 3000 })).toBe('.F');
});
