import stringWidth from 'fast-string-width';
import { expect, onTestFinished, test, vi } from 'vitest';
import { renderTable } from '../../src/cli/output/table.ts';
import { percent } from '../../src/model/format.ts';
import { sparkline } from '../../src/questions/declared/prices.ts';
import { renderData } from '../../src/questions/formats.ts';

const HOSTILE = 'a\x1b[2Jb\u009b1m\nc\u202Ed';

test("a provider's text sends no escape codes, in any format", () => {
  const rows = [{ name: HOSTILE }];
  expect(renderTable(rows, [{ header: 'NAME', cell: (row) => row.name }])).toBe('NAME\na [2Jb 1m c d');
  expect(renderData(rows, 'csv')).toBe('name\na [2Jb 1m c d\n');
  expect(renderData(rows, 'json')).toMatch(/^[\n -~]+$/);
  expect(JSON.parse(renderData(rows, 'json'))).toEqual(rows);
});

test('a CSV cell cannot run as a formula, and a negative number stays a number', () => {
  const rows = [{ a: '=1+1', b: '\t@SUM(A1)', c: '-2+3', d: -2.5, e: null, f: new Date(0), g: 'x;=1' }];
  expect(renderData(rows, 'csv')).toBe(`a,b,c,d,e,f,g\n'=1+1,' @SUM(A1),'-2+3,-2.5,,1970-01-01T00:00:00.000Z,"x;=1"\n`);
});

test('a table fits the terminal by dropping spare columns and shortening text, but never a number', () => {
  const columns = [
    { header: 'NAME', cell: () => '東京'.repeat(20) },
    { header: 'PRICE', cell: () => '1,234,567.89', isNumber: true },
    { header: 'NOTE', cell: () => 'rarely needed', spare: 1 },
  ];
  const [wide, narrow] = [200, 30].map((width) => renderTable([{}], columns, width).split('\n')[1]);
  expect(wide).toContain('rarely needed');
  expect(narrow).toMatch(/^東京.*… +1,234,567\.89$/);
  expect(stringWidth(narrow)).toBeLessThanOrEqual(30);
});

test('colour is for terminals, and follows NO_COLOR', () => {
  const header = (isTTY, NO_COLOR) => {
    process.stdout.isTTY = isTTY;
    vi.stubEnv('TERM', 'xterm').stubEnv('NO_COLOR', NO_COLOR);
    return renderTable([], [{ header: 'A', cell: () => '' }]);
  };
  onTestFinished(() => void header(undefined, undefined));
  expect([header(true, undefined), header(true, '1'), header(false, undefined)]).toEqual([
    '\x1b[1mA\x1b[22m',
    'A',
    'A',
  ]);
});

test('a share is never rounded to all or nothing, and a sparkline leaves unknown time blank', () => {
  expect([0, 0.0001, 0.9999, 1, null].map((ratio) => percent(ratio))).toEqual(['0%', '1%', '99%', '100%', null]);
  expect(sparkline([1, 1, null, null, 2, 2], 3)).toBe('▁ █');
});
