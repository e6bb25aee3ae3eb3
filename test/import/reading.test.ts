import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readArchive } from '../../src/import/archive.ts';
import { offerLayout } from '../../src/import/offers.ts';
import { replicaLayout } from '../../src/import/replicas.ts';
import { defaultStaleAfterMs } from '../../src/import/spacing.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { shell } from '../support/cli.ts';

async function read(content, options = {}, layout = offerLayout) {
  const { cwd, write } = shell();
  const archive = await readArchive(
    [join(cwd, write('file.csv', content))],
    layout,
    { staleAfterMs: 1, ...options },
    () => {},
  );
  const rowOf = ({ identity: _identity, stated_gpu, stated_provider, ...columns }) => ({
    ...columns,
    ...(stated_gpu && BUILT_IN_CATALOGUE.gpu(stated_gpu)),
    provider: stated_provider,
  });
  return [...archive.snapshots(BUILT_IN_CATALOGUE)].flatMap(({ at, items }) =>
    items.map((item) => ({ time: at.toJSON(), ...rowOf(item) })),
  );
}

const CLEAN =
  'time,gpu,gpu_count,market,price_per_hour\n2026-06-02T13:30:00Z,H100 80GB,8,on_demand,1234.5\n2026-06-22T00:00:00Z,A40,1,spot,0.125\n';

test('a clean file gets its defaults', async () => {
  expect(await read('time,gpu_model,price_per_gpu_hour\n2026-06-02,h100,2')).toMatchObject([
    {
      time: '2026-06-02T00:00:00.000Z',
      gpu_model: 'H100',
      gpu_count: 1,
      market: 'on_demand',
      currency: 'USD',
      price_per_hour: 2,
      stock: 'available',
    },
  ]);
  expect(await read('time,gpu,gpu_count,price_per_gpu_hour,in_stock\n2026-06-02,H100,8,€2.1,FALSE')).toMatchObject([
    { price_per_hour: 16.8, currency: 'EUR', stock: 'unavailable' },
  ]);
});

test.each(
  Object.entries({
    'a byte-order mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    'tabs, and spaces around cells': CLEAN.replaceAll(',', ' \t '),
    'a title, empty rows and a repeated header': `"Prices, 2026\n\n${CLEAN.replace('\n', '\n,,,,\n\n')}${CLEAN.split('\n')[0]}`,
    'semicolons and decimal commas':
      'sep=;\ntime;gpu;gpu_count;market;price_per_hour\n02.06.2026 13:30;H100 80GB;8;on_demand;1.234,50\n22.06.2026;A40;1;spot;0,125',
    'other letter case, and rows in another order':
      'Time,GPU,GPU Count,Market,Price per hour,notes\n2026-06-22,a40,1.0,SPOT,.125,x\n2026-06-02 13:30,h100 80gb,8,On-Demand,"$1,234.50",',
    'American dates': CLEAN.replace('2026-06-02T13:30:00Z', '6/2/26 1:30 PM').replace(
      '2026-06-22T00:00:00Z',
      '6/22/26 12:00 AM',
    ),
    'European dates': CLEAN.replace('2026-06-02T13:30:00Z', '02/06/2026 13:30').replace(
      '2026-06-22T00:00:00Z',
      '22/06/2026',
    ),
    'month names': CLEAN.replace('2026-06-02T13:30:00Z', '"June 2nd, 2026 13:30 UTC"').replace(
      '2026-06-22T00:00:00Z',
      '22-Jun-26',
    ),
    'dots in the time of day': CLEAN.replace('2026-06-02T13:30:00Z', '2.6.2026 13.30').replace(
      '2026-06-22T00:00:00Z',
      'Mon 22.06.26',
    ),
    "a provider's words for markets": CLEAN.replace('on_demand', 'Secure').replace('spot', 'preemptible'),
    'full-width digits and letters': CLEAN.replace('1234.5', '１２３４．５')
      .replace('spot', 'ｓｐｏｔ')
      .replace('06-22', '０６－２２'),
    'a full stop after a word': CLEAN.replace('spot', 'Spot.'),
    offsets: CLEAN.replace('T13:30:00Z', ' 19:00:00+0530').replace('T00:00:00Z', ' 02:00:00+02'),
    'Unix time and day numbers': CLEAN.replace('2026-06-02T13:30:00Z', '1780407000').replace(
      '2026-06-22T00:00:00Z',
      '46195',
    ),
  }),
)('a file with %s reads like a clean one', async (_, content) => {
  expect(await read(content)).toEqual(await read(CLEAN));
});

test.each([
  [
    'time,gpu,price_per_hour\n01/02/2026,H100,2',
    'Line 2, column time: "01/02/2026" can be read in more than one order. Say which with --date-order',
  ],
  ['time;gpu;price_per_hour\n2026-01-01;H100;1,234', 'Line 2, column price_per_hour: "1,234" could be 1234 or 1.234'],
  [
    'Title\n\ntime,gpu,price_per_hour\n2026-01-01,H100,2\n\n2026-01-02,H100,cheap',
    'Line 6, column price_per_hour: "cheap" is not a number.',
  ],
  ['time,gpu,price_per_hour\n2026-01-01,H100,2.5¹', 'is not a number.'],
  ['time,gpu,price_per_hour\n2026-01-01,H100,-2', '"-2" is below zero.'],
  ['time,gpu,price_per_hour\n2026-01-01,H100,2,50', 'Line 2 has 4 cells, but the header has 3.'],
  ['time,gpu,price_per_hour\n2026-01-01,,2', 'Line 2, column gpu: it is empty.'],
  ['time,gpu,price_per_hour\n2026-02-30,H100,2', '"2026-02-30" is not a time'],
  ['time,gpu,price_per_hour\n2999-01-01,H100,2', 'is in the future'],
  ['time,gpu,price_per_hour,market\n2026-01-01,H100,2,sopt', 'Did you mean "spot"?'],
  ['time,gpu,price_per_hour,gpu_cuont\n2026-01-01,H100,16,8', 'If that means "gpu_count", rename it'],
  ['time,gpu\n2026-01-01,H100', 'no column "price_per_hour" or "price_per_gpu_hour"'],
  ['date,gpu,price_per_hour\n2026-01-01,H100,2', 'no column "time"'],
  ['time,gpu,price_per_hour\n2026-01-01,"H100,2\n', 'not valid CSV'],
  ['time,gpu,price_per_hour\n', 'no rows'],
  ['time,gpu,price_per_hour\n26-06-22,H100,2', 'more than one order'],
  [
    'time,gpu,price_per_hour,gpu_count\n2026-01-01,H100,16,8\n2026-01-02,H100,1',
    'Line 3 is the last, and has fewer cells',
  ],
  [Buffer.from('time,gpu,price_per_hour,region\n2026-01-01,H100,2,Zürich', 'latin1'), '--encoding'],
  [
    'time,gpu,gpu_count,price_per_hour,price_per_gpu_hour\n2026-01-01,L4,1,0.9,0.9\n2026-01-01,L4,8,0.9,0.9',
    'Line 3, column price_per_hour: it is 0.9, but a price_per_gpu_hour of 0.9 makes 7.2 for 8 GPUs.',
  ],
  ['time,gpu,price_per_hour,price_per_gpu_hour\n2026-01-01,L4,€1,£1', 'its sign is not that of EUR'],
  ['time,gpu,price_per_hour\n2026-01-01,L4,', 'it is empty. Write 0 or n/a'],
])('a bad or ambiguous file gets a message that names the cause: %j', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

const priced = (cells) => read(`time;gpu;price_per_hour;currency;extras_per_hour\n2026-01-01;L4;${cells}`);

test.each(
  Object.entries({
    USD: ['2;US$', '2;usd.', '2;U.S. dollars', '$2.00;', 'US$ 2;USD', '2 USD;$'],
    EUR: ['2;Euro', '2;EUROS', '2,00 €;', 'EUR 2;euro', '2;;€0.1'],
    CAD: ['$2.00;CAD', 'CA$2;', '$2.00 CAD;', '2;C$'],
    CNY: ['¥2;CNY', '2;RMB'],
    PLN: ['2,00 zł;'],
    SEK: ['2 kr;SEK'],
    USDC: ['2;usdc'],
  }),
)('%s is read from its code, its name or its sign', async (currency, spellings) => {
  for (const cells of spellings) expect(await priced(cells), cells).toMatchObject([{ price_per_hour: 2, currency }]);
});

test.each([
  ['$2.00;EUR', 'column price_per_hour: its sign is not that of EUR, but $.'],
  ['US$2;CAD', 'its sign is not that of CAD, but US$.'],
  ['2;EUR;$0.1', 'column extras_per_hour: its sign is not that of EUR'],
  ['¥2;', 'Say which currency it is in a column "currency".'],
  ['2K;', 'its sign is not that of USD'],
  ['Rs.200;PKR', 'is not a number'],
  ['-$2;', 'is below zero'],
  ['2;kr', '"kr" does not name one currency'],
  ['2;UDS', '"UDS" does not name one currency'],
])('the price and currency %s are refused', async (cells, message) => {
  await expect(priced(cells)).rejects.toThrow(message);
});

test('a name in another letter case is the same name, and a size may have its unit', async () => {
  const rows = await read(
    'time,gpu,gpu_memory_gb,provider,price_per_hour\n2026-01-01,H100,80 GB,ACME,2\n2026-01-02,H100,80,acme,2',
  );
  expect(rows).toMatchObject(Array(2).fill({ provider: 'ACME', gpu_memory_gb: 80 }));
});

test('a name whose letters are encoded in another way, or that ends with a full stop, is the same name', async () => {
  const rows = ['Zürich', 'Zürich'.normalize('NFD'), 'Ｚürich', 'Zürich.'].map((region) => `2026-01-01,L4,2,${region}`);
  expect(await read(['time,gpu,price_per_hour,region', ...rows].join('\n'))).toMatchObject(
    Array(4).fill({ region: 'Zürich' }),
  );
});

test('options settle what a file leaves open', async () => {
  const options = { mapping: { date_order: 'dmy', decimal: 'comma', time_zone: 'Europe/Berlin' } };
  const file = (time) => `time;gpu;price_per_hour\n${time};H100;1,234`;
  expect(await read(file('01/02/2026 10:00'), options)).toMatchObject([
    { time: '2026-02-01T09:00:00.000Z', price_per_hour: 1.234 },
  ]);
  await expect(read(file('26/10/2025 02:30'), options)).rejects.toThrow('when the clocks went back');
  await expect(read(file('29/03/2026 02:30'), options)).rejects.toThrow('the clocks went forward');
});

test('a replica cannot be in two states at once', async () => {
  const content = 'time,cluster,replica_id,state\n2026-01-01,c,r,Up\n2026-01-01,c,r,DOWN';
  await expect(read(content, {}, replicaLayout)).rejects.toThrow('Line 3, column replica_id');
});

test('two prices may differ by their rounding, and either stands in for the other', async () => {
  const rows = ['3,10,3.33', '8,,€2', '8,0,2', '1/8,0.5,0.5'].map((cells) => `2026-01-01,H100,${cells}`);
  expect(await read(['time,gpu,gpu_count,price_per_hour,price_per_gpu_hour', ...rows].join('\n'))).toMatchObject([
    { price_per_hour: 10 },
    { price_per_hour: 16, currency: 'EUR' },
    { price_per_hour: 16 },
    { price_per_hour: 0.5 },
  ]);
});

test.each(['n/a', 'NA', '-', 'unknown'])('the price %s is not known, while NA is still a region', async (price) => {
  expect(await read(`time,gpu,gpu_memory_gb,region,price_per_hour\n2026-01-01,L4,22.35,NA,${price}`)).toMatchObject([
    { price_per_hour: null, stock: 'available', region: 'NA', gpu: 'L4 24GB PCIe' },
  ]);
});

test('a file in another encoding is read as --encoding says', async () => {
  const text = 'time,gpu,price_per_hour,region\n2026-01-01,H100,€2,Zürich';
  const expected = [{ currency: 'EUR', region: 'Zürich' }];
  const western = Buffer.from(text.replace('€', '\x80'), 'latin1');
  expect(await read(western, { encoding: 'windows-1252' })).toMatchObject(expected);
  expect(await read(Buffer.from(`\uFEFF${text}`, 'utf16le'), { encoding: 'utf-16le' })).toMatchObject(expected);
});

test('bad rows of every kind are reported together, and a repeated mistake only once', async () => {
  const rows = ['2026-01-01,,2,spot', 'soon,L4,2,spot', '2026-01-01,L4,2,50,spot', '2026-01-01,L4,cheap,spot'];
  const content = ['time,gpu,price_per_hour,market', ...rows, ...Array(30).fill('2026-01-02,L4,2,sopt')].join('\n');
  expect((await read(content).catch((error) => error.message)).split('\n')).toEqual([
    '34 rows need fixing.',
    expect.stringContaining('Line 2, column gpu: it is empty.'),
    expect.stringContaining('Line 3, column time: "soon"'),
    expect.stringContaining('Line 4 has 5 cells'),
    expect.stringContaining('Line 5, column price_per_hour: "cheap"'),
    expect.stringMatching(/Line 6, column market: "sopt".* \(and 29 more rows\)/),
  ]);
});

test('a column that is bad throughout does not hide the others', async () => {
  const rows = Array.from({ length: 50 }, (_, index) => `2026-01-01,L4,x${index},spot`);
  const content = ['time,gpu,price_per_hour,market', ...rows, '2026-01-01,L4,2,sopt'].join('\n');
  await expect(read(content)).rejects.toThrow(/^51 rows need fixing.*(\n.*price_per_hour.*){5}\n.*market.*$/);
});

test('a snapshot holds for three times the median spacing, unless that leaves over a tenth of the time unknown', () => {
  expect(defaultStaleAfterMs([0, 10, 40])).toBe(60);
  expect(defaultStaleAfterMs([0, 10, 20, 55])).toBe(30);
  expect(() => defaultStaleAfterMs([0, 10, 20, 60])).toThrow(/17% of the file's time unknown.*--stale-after/s);
  expect(() => defaultStaleAfterMs([0])).toThrow('--stale-after');
});

test('a price whose stock is unknown is a list price on its own terms', async () => {
  const header = 'time,gpu,market,in_stock,price_per_hour\n';
  const markets = {
    ',Unknown': 'list',
    'spot,unknown': 'list_spot',
    'community,unknown': 'list_community',
    'reserved,unknown': 'list_reserved',
    'list_spot,unknown': 'list_spot',
    ',': 'on_demand',
  };
  const rows = await read(
    header +
      Object.keys(markets)
        .map((cells) => `2026-06-02,L4,${cells},1\n`)
        .join(''),
  );
  expect(rows.map(({ market }) => market)).toEqual(Object.values(markets));
  expect(await read('time,gpu,in_stock,prepaid_hours,price_per_hour\n2026-06-02,L4,unknown,8760,1')).toMatchObject([
    { market: 'list_reserved' },
  ]);
  await expect(read(`${header}2026-06-02,L4,list,false,1\n`)).rejects.toThrow('says nothing of stock');
});

test("a flag that is a word of JavaScript's own is refused like any other word", async () => {
  const file = 'time,gpu,price_per_hour,multi_node\n2026-01-01,H100,2,constructor\n2026-01-02,H100,2,true';
  await expect(read(file)).rejects.toThrow('neither true nor false');
});
