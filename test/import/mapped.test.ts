import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { columnEntry, mappingFrom } from '../../src/cli/mapping-flags.ts';
import { mappingAdvice } from '../../src/cli/output/mapping-guess.ts';
import { readArchive } from '../../src/import/archive.ts';
import { offerLayout } from '../../src/import/offers.ts';
import { replicaLayout } from '../../src/import/replicas.ts';
import { mappingSchema } from '../../src/mapping/schema.ts';
import { BUILT_IN_CATALOGUE } from '../../src/model/catalogue/catalogue.ts';
import { shell, shellOn } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';
import { range } from '../support/ticks.ts';

/** Returns each snapshot as its time and a short text for each offer or replica. The files are invented. */
async function read(files, keys = {}, options = {}) {
  const { cwd, write } = shell();
  const paths = Object.entries(files).map(([name, content]) => join(cwd, write(name, content)));
  const mapping = mappingSchema.parse(keys);
  const layout = mapping.kind === 'offers' ? offerLayout : replicaLayout;
  const archive = await readArchive(paths, layout, { mapping, staleAfterMs: 86_400_000, ...options }, () => {});
  const describe = (item) =>
    item.replicas?.map((each) => `${each.replica_id} ${each.verdict}`) ??
    [item.stated_provider, `${item.gpu_count}x`, item.stated_gpu.name, item.market, item.price_per_hour]
      .join(' ')
      .trim();
  return [...archive.snapshots(BUILT_IN_CATALOGUE)].map(({ at, items }) => [
    at.toJSON().slice(0, 16),
    ...items.flatMap(describe),
  ]);
}

const lines = (...values) => values.map((value) => JSON.stringify(value)).join('\n');
const LISTED = { set: { in_stock: 'unknown' } };
const JUNE_1 = '2026-06-01T00:00';
const JUNE_2 = '2026-06-02T00:00';
const TWO_DAYS = [
  [JUNE_1, 'acme 1x H100 list 2.49'],
  [JUNE_2, 'acme 1x H100 list 1.234'],
];
const twoDays = (make) => [make('2026-06-01', 2.49), make('2026-06-02', 1.234)];
const daily = (make) => Object.fromEntries(twoDays(make));

/** The shapes in which price histories are published, each with a mapping that a user could write for it. */
const SHAPES = {
  'Unix times, and prices with their units': [
    {
      'a.csv':
        'Fetched,Cloud,GPU type,Price ($/hr)\n1780272000,acme,H100,$2.49/hr\n1780358400000000,acme,H100,$1.234 per hour',
    },
    { map: { time: 'fetched', provider: 'cloud', gpu: 'GPU Type', price_per_hour: 'Price ($/hr)' } },
  ],
  "the time in the file's name": [
    daily((day, price) => [
      `vms-${day.replaceAll('-', '')}T0000Z.csv.gz`,
      gzipSync(`Vendor,AcceleratorName,Price\nacme,H100,${price}\nacme,,0.1`),
    ]),
    {
      where: 'AcceleratorName',
      map: { time: '$substring($file, 4, 14)', provider: 'Vendor', gpu: 'AcceleratorName', price_per_hour: 'Price' },
    },
  ],
  'the time beside the list': [
    daily((date, usd) => [
      `${usd}.json`,
      {
        date,
        offers: [
          { provider: 'acme', gpu: 'H100', usd, kind: 'secure' },
          { provider: 'acme', gpu: 'L4', usd, kind: 'serverless' },
        ],
      },
    ]),
    {
      items: 'offers',
      where: "kind != 'serverless'",
      map: { time: '$answer.date', price_per_hour: 'usd', market: 'kind' },
    },
  ],
  'lists that are keyed by their day': [
    {
      'a.json': {
        last_updated: '2026-06-03',
        history: daily((day, price) => [day, [{ provider: 'acme', gpu: 'H100', price }]]),
      },
    },
    { items: 'history.*', map: { time: '$key', price_per_hour: 'price' } },
  ],
  'nested lists': [
    {
      'a.jsonl': lines(
        ...twoDays((at, cents) => ({
          at,
          clouds: [{ vendor: 'acme', plans: [{ chip: { model: 'H100' }, cents: 100 * cents }] }],
        })),
      ),
    },
    {
      items: 'clouds.plans',
      map: { time: '$answer.at', provider: '$parent.vendor', gpu: 'chip.model', price_per_hour: 'cents / 100' },
    },
  ],
  'prices that are keyed by provider and GPU': [
    { 'a.json': lines(...twoDays((at, price) => ({ at, cheapest: { acme: { H100: price } } }))) },
    {
      items:
        "$each(cheapest, function($prices, $provider) { $each($prices, function($price, $gpu) { {'provider': $provider, 'gpu': $gpu, 'price_per_hour': $price} }) })",
      map: { time: '$answer.at' },
    },
  ],
  'no header': [
    { 'a.tsv': twoDays((day, price) => `az1\tp5.4xlarge\t${price}00\t${day}T00:00:00+00:00`).join('\n') },
    {
      columns: 'zone,type,price_per_hour,time',
      map: { provider: "'acme'", gpu: "$lookup({'p5.4xlarge': 'H100'}, type)" },
    },
  ],
  'rows that are lists': [
    { 'a.json': twoDays((day, price) => [Date.parse(day), 'acme', 'H100', price]) },
    { columns: ['time', 'provider', 'gpu', 'price_per_hour'] },
  ],
  'a column for each GPU': [
    { 'a.csv': 'Date;H100;L4\n01.06.2026;2,49;\n02.06.2026;1,234;' },
    {
      items: "$each($, function($price, $gpu) { {'gpu': $gpu, 'price_per_hour': $price} })",
      where: "gpu != 'date' and price_per_hour",
      map: { time: '$answer.date', provider: "'acme'" },
    },
  ],
};

test.each(Object.entries(SHAPES))('a history with %s can be mapped', async (_, [files, mapping]) => {
  expect(await read(files, { ...LISTED, ...mapping })).toEqual(TWO_DAYS);
});

/** Returns the mapping that a refusal suggests, as a shell would pass it on. */
async function suggested(files, kind = 'offers') {
  const { sample } = await read(files, { kind }).catch((error) => error);
  const pasted = mappingAdvice({ kind }, sample, false).find((line) => line.startsWith('  '));
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${pasted}`], { encoding: 'utf8' }).split('\n');
  const flags = {};
  for (let index = 0; words[index]; index += 2) {
    const name = words[index].slice(2);
    flags[name] = name === 'map' || name === 'set' ? columnEntry(words[index + 1], flags[name]) : words[index + 1];
  }
  return mappingFrom(kind, flags);
}

test('a suggestion says so if it has found no count of GPUs, as the price would pass for that of one', async () => {
  const { sample } = await read({ 'a.csv': 'day,card,n,usd\n2026-06-01,H100,8,16' }).catch((error) => error);
  expect(mappingAdvice({ kind: 'offers' }, sample, false).join()).toContain('No field looks like gpu_count');
});

test.each(Object.entries(SHAPES).slice(0, 5))(
  'for %s, the suggested mapping works as it is pasted',
  async (_, [files]) => {
    expect(await read(files, await suggested(files))).toEqual(TWO_DAYS);
  },
);

test('a mapping is also suggested for odd names, for a file with no header, and for replicas', async () => {
  const odd = { 'a.csv': "when,it's $(the) GPU,Num GPUs,cost; EUR,Available\n2026-06-01,H100,8,16,Yes" };
  expect(await read(odd, await suggested(odd))).toEqual([[JUNE_1, '8x H100 on_demand 16']]);
  const bare = { 'a.csv': '2026-06-01,L4,0.5\n2026-06-02,L4,0.6' };
  expect(await read(bare, await suggested(bare))).toEqual([
    [JUNE_1, '1x L4 list 0.5'],
    [JUNE_2, '1x L4 list 0.6'],
  ]);
  const nodes = {
    'a.jsonl': lines(
      { ts: '2026-06-01', host: 'a', status: 'Running' },
      { ts: '2026-06-01', host: 'b', status: 'odd' },
    ),
  };
  expect(await read(nodes, await suggested(nodes, 'replicas'))).toEqual([[JUNE_1, 'a up', 'b unknown']]);
});

test('JSON and JSON Lines with our own names need no mapping', async () => {
  const rows = twoDays((time, price_per_hour) => ({
    time,
    provider: 'acme',
    gpu: 'H100',
    market: 'list',
    price_per_hour,
  }));
  for (const files of [{ 'a.json': rows }, { 'a.ndjson': lines(...rows) }, { data: lines(...rows) }, { data: rows }])
    expect(await read(files, { decimal: 'comma' })).toEqual(TWO_DAYS);
  await expect(read({ 'a.json': [{ ...rows[0], gpu_cuont: 8 }] })).rejects.toThrow('If that means "gpu_count"');
});

const CLEAN =
  'day,model,gpus,total cost,kind,free\n2026-06-01,H100,8,1234.5,on-demand,true\n2026-06-01,L4,1,0.125,,true\n2026-06-22,A40,2,n/a,spot,true\n2026-06-22,T4,1,1,serverless,true\n2026-06-22,L4,1,1,spot,false';
const CLEAN_MAPPING = {
  where: "kind != 'serverless' and free and day >= '2026-06-01'",
  map: {
    time: 'day',
    gpu: 'model',
    gpu_count: 'gpus',
    price_per_gpu_hour: '`total cost` / gpus',
    market: "kind = 'spot' ? 'spot' : 'on_demand'",
    in_stock: 'free',
  },
};

test.each(
  Object.entries({
    clean: CLEAN,
    'semicolons and decimal commas': CLEAN.replaceAll(',', ';').replace('1234.5', '1.234,50').replace('0.125', '0,125'),
    'a title, a byte-order mark and empty rows': `\uFEFFPrices by day, model\r\n\r\n${CLEAN.replaceAll('\n', '\r\n,,,,,\r\n')}`,
    'capitals, and other spacing': CLEAN.toUpperCase().replace('TOTAL COST', ' Total_Cost ').replace('N/A', '#N/A'),
    'yes and no': CLEAN.replaceAll('true', 'Yes').replace('false', 'No'),
    'American dates': CLEAN.replaceAll('2026-06-01', '6/1/26').replaceAll('2026-06-22', '6/22/26'),
  }),
)('expressions see the same in a file that is saved with %s', async (_, content) => {
  expect(await read({ 'a.csv': content }, CLEAN_MAPPING)).toEqual([
    [JUNE_1, '8x H100 on_demand 1234.5', '1x L4 on_demand 0.125'],
    ['2026-06-22T00:00', '2x A40 spot'],
  ]);
});

test('a number that could be read in two ways is not guessed, in an expression or from another file', async () => {
  const doubtful = 'time;gpu;price_per_hour\n2026-06-01;L4;1.234';
  await expect(
    read({ 'a.csv': doubtful }, { ...LISTED, map: { price_per_hour: 'price_per_hour / 8' } }),
  ).rejects.toThrow('--decimal');
  const files = { 'a.csv': doubtful.replaceAll(';', ','), 'b.csv': 'time;gpu;price_per_hour\n2026-06-02;L4;1,5' };
  await expect(read(files)).rejects.toThrow(/a\.csv, line 2, column price_per_hour: "1.234" could be/);
});

const row = (time, more) => ({ time, gpu: 'L4', price_per_hour: 1, in_stock: true, ...more });

test('a field that one file or one snapshot lacks is refused, and so is a row whose expression fails', async () => {
  const mapping = { map: { gpu_count: 'gpus * 1' } };
  const before = [row('2026-06-01', { gpus: 8 }), row('2026-06-01', { gpus: 4 })];
  const after = [row('2026-06-02', { count: 8 }), row('2026-06-02', { count: 4 })];
  await expect(read({ 'a.json': before, 'b.json': after }, mapping)).rejects.toThrow(
    'b.json: No item has the field "gpus"',
  );
  await expect(read({ 'a.jsonl': lines(...before, ...after) }, mapping)).rejects.toThrow(
    'At the time "2026-06-02": No item',
  );
  await expect(read({ 'a.json': [...before, row('2026-06-01', { gpus: 'two' })] }, mapping)).rejects.toThrow(
    'Item 3, column gpu_count: "gpus * 1" fails',
  );
  await expect(read({ 'a.csv': CLEAN }, { ...CLEAN_MAPPING, where: "type != 'x'" })).rejects.toThrow(
    'No item has the field "type"',
  );
});

test('an empty list that has a time is a snapshot with nothing in it, while a missing list is refused', async () => {
  const mapping = { items: 'offers', map: { time: '$answer.date' } };
  const files = {
    'a.json': { date: '2026-06-01', offers: [row()] },
    'b.json': { date: '2026-06-01T01:00', offers: [] },
  };
  expect(await read(files, mapping)).toEqual([[JUNE_1, '1x L4 on_demand 1'], ['2026-06-01T01:00']]);
  await expect(read({ ...files, 'b.json': { date: '2026-06-02' } }, mapping)).rejects.toThrow(
    /b\.json: .* finds no list/,
  );
});

test('files that were written seconds apart, one for each GPU, are one snapshot', async () => {
  const fileOf = (gpu, second) => lines(...twoDays((day) => row(`${day}T00:00:0${second}Z`, { gpu })));
  expect(await read({ 'a.jsonl': fileOf('L4', 1), 'b.jsonl': fileOf('T4', 5) })).toEqual(
    [JUNE_1, JUNE_2].map((time) => [time, '1x L4 on_demand 1', '1x T4 on_demand 1']),
  );
});

test("in a log of offers a row holds until that offer's next, and a log is not taken for snapshots", async () => {
  const log = range(0, 12).map((hour) =>
    row(Date.parse('2026-06-01') + hour * 3_600_000, {
      gpu: ['T4', 'A10', 'T4', 'NVIDIA A10'][hour % 4],
      price_per_hour: hour + 1,
    }),
  );
  await expect(read({ 'a.json': log })).rejects.toThrow('add --changes');
  const ledger = await freshLedger();
  const user = shellOn(ledger);
  await user.succeed('import', 'offers', user.write('a.json', JSON.stringify(log)), '--source', 'log', '--changes');
  expect(
    await ledger.rows(
      'select gpu_model, max(price_per_hour), count(*) from offer_history group by offer_id, 1 order by 1',
    ),
  ).toEqual([
    { gpu_model: 'A10', max: 12, count: 6 },
    { gpu_model: 'T4', max: 11, count: 6 },
  ]);
});

test('the command shows the fields of a refused file, and takes a mapping from a file and from flags', async () => {
  const ledger = await freshLedger();
  const user = shellOn(ledger);
  const command = ['import', 'offers', user.write('a.csv', CLEAN), '--source', 'archive'];
  const refusal = await user.run(...command);
  expect(refusal.stderr).toMatch(/Its fields are: day, model, gpus, total cost, kind, free\.\n.*\n.*--map time=day/);

  user.write(
    'mapping.yaml',
    'where: free\nmap:\n  time: day\n  gpu: model\n  price_per_hour: total cost\n  in_stock: free\n',
  );
  await user.succeed(...command, '--mapping', 'mapping.yaml', '--set', 'in_stock=unknown', '--map', 'gpu_count=gpus');
  expect(await ledger.rows('select distinct market, max(gpu_count) as most from offer_history group by 1')).toEqual([
    { market: 'list', most: 8 },
  ]);
});
