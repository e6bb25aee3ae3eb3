import { expect, test } from 'vitest';
import { Translations } from '../../src/polling/translations.ts';
import { offer } from '../support/items.ts';

/** Returns the function that makes one reading of some lists of arguments, and tells which of them it translated. */
function reader(wrap = (translate) => translate) {
  let earlier = new Translations();
  const translated = [];
  function translate(item, ...others) {
    translated.push(item.id);
    return offer({ identity: { id: item.id }, details: { item, others } });
  }
  return (...calls) => {
    const translations = new Translations();
    const reused = translations.reusing(earlier)(wrap(translate));
    const offers = calls.map((inputs) => reused(...inputs));
    const ids = translated.splice(0);
    expect(offers).toEqual(calls.map((inputs) => translate(...inputs)));
    translated.length = 0;
    earlier = translations;
    return ids;
  };
}

const list = (ids) => [...ids].map((id) => [{ id }]);

test('only what has changed is translated, and one item more after a change of place', () => {
  const read = reader();
  read(...list('abcdef'));
  expect(read(...list('abcdef'))).toEqual([]);
  expect(read(...list('abxdef'))).toEqual(['x']);
  expect(read(...list('axdef'))).toEqual(['x']);
  expect(read(...list('ayxdef'))).toEqual(['y', 'x']);
});

test.each([
  ['another argument', [{}, true], [{}, false]],
  ['one argument more', [{}], [{}, 1]],
  ['a deep value', [{ a: [{ b: 1 }] }], [{ a: [{ b: '1' }] }]],
  ['a field more', [{ a: 1 }], [{ a: 1, b: null }]],
  ['a field less', [{ a: 1, b: null }], [{ a: 1 }]],
  ['the order of fields', [{ a: 1, b: 1 }], [{ b: 1, a: 1 }]],
  ['a list for an object', [{ a: {} }], [{ a: [] }]],
  ['a date', [new Date(1)], [new Date(2)]],
  ['a map', [new Map([[1, 1]])], [new Map([[1, 2]])]],
])('nothing is reused when the difference is %s', (_, before, after) => {
  const read = reader();
  read([{ id: 'a' }, ...before]);
  expect(read([{ id: 'a' }, ...after])).toEqual(['a']);
});

test('nothing is reused of an object that is passed again, as it may have been changed', () => {
  const read = reader();
  const item = { id: 'a', price: 1 };
  read([item]);
  item.price = 2;
  expect(read([item])).toEqual(['a']);
});

test('nothing is reused by a function that was made anew, as it may hold other values', () => {
  const read = reader((translate) => (item) => translate(item));
  read(...list('a'));
  expect(read(...list('a'))).toEqual(['a']);
});
