import jsonata from 'jsonata';
import { expect, test } from 'vitest';
import { Formula } from '../../src/mapping/formulas/formula.ts';

const VALUES = [undefined, null, 0, 1, '1', 'x', true, [1, 2], { b: 1 }, { b: 2 }];
const ITEMS = VALUES.flatMap((a) => VALUES.map((b) => JSON.parse(JSON.stringify({ a, b }))));

test.each([
  'a / 100',
  "a != 'x' and b > 0",
  '$exists(a) ? a : b',
  "$lookup({'x': 'spot'}, $string(a)) ?? b",
  'a.b',
  'a.%.b',
  'a[%.b = 1]',
  "$lookup('b')",
  'a & $string()',
  'a & $$.b',
  'a & $count(*)',
  'a & $key',
  "({} ~> |$|{'copy': $$.b}|).copy",
  "a & $eval('b')",
])('%s has the value that JSONata gives, whatever items came before', async (text) => {
  const formula = new Formula('column', text);
  const expression = jsonata(text);
  for (const [index, item] of [...ITEMS, ...ITEMS].entries()) {
    const variables = { key: String(index) };
    const expected = await expression.evaluate(item, variables).catch(() => 'fails');
    const value = await formula.valueFor(item, variables).catch(() => 'fails');
    expect(JSON.stringify(value)).toBe(JSON.stringify(expected));
  }
});
