import { expect, test } from 'vitest';
import { z } from 'zod';
import { itemsIn, valueIn } from '../../src/mapping/answer.ts';
import { mapClusters, mapOffers } from '../../src/mapping/poll.ts';
import { checkMapping, identityScope, mappingSchema, mappingSettings } from '../../src/mapping/schema.ts';

const MAP = {
  cloud_id: 'id',
  gpu: 'model',
  gpu_count: 'gpus',
  region: 'site',
  price_per_hour: 'cents / 100',
  in_stock: 'free > 0',
};
const ACME = { items: 'data', where: 'gpus > 0', map: MAP, set: { provider: 'acme' } };
const A = { id: 'a', model: 'H100 SXM', gpus: 8, site: 'x', cents: 1600, free: 2 };
const B = { id: 'b', model: 'L40S', gpus: 1, site: 'y', cents: 90, free: 0 };
const SIMPLE = { map: { gpu: 'model', price_per_hour: 'cents' }, set: { in_stock: true } };

const bodyOf = (page) =>
  typeof page === 'string'
    ? { name: 'list', text: page }
    : { name: '/gpus', text: JSON.stringify(page), contentType: 'application/json' };
const offers = (mapping, pages, known = []) =>
  mapOffers(mappingSchema.parse(mapping), pages.map(bodyOf), async () => known);
const mapped = (map, item = A) => offers({ ...SIMPLE, map: { ...SIMPLE.map, ...map } }, [[item]]);

test('the pages of a poll become offers', async () => {
  expect(await offers(ACME, [{ data: [A, { id: 'cpu', gpus: 0 }] }, { data: B }])).toMatchObject({
    items: [
      { cloud_id: 'a', stated_provider: 'acme', gpu_count: 8, region: 'x', price_per_hour: 16, stock: 'available' },
      { cloud_id: 'b', price_per_hour: 0.9, stock: 'unavailable' },
    ],
    rejected: [],
    time: null,
  });
});

test('JSON, JSON Lines and CSV give the same offers', async () => {
  const mapping = { ...ACME, items: undefined };
  const expected = await offers(mapping, [[A, B]]);
  const csv = '\uFEFFID;Model;GPUs;Site;Cents;Free\na;H100 SXM;8;x;1.600,00;2\nb;L40S;1;y;90;0';
  for (const text of [JSON.stringify([A, B], null, 2), `${JSON.stringify(A)}\r\n\n${JSON.stringify(B)}`, csv])
    expect(await offers(mapping, [text])).toEqual(expected);
});

test.each(Object.keys(A))('the poll fails if the field %s is in no item', async (field) => {
  const data = [A, B].map(({ [field]: renamed, ...rest }) => ({ ...rest, renamed }));
  await expect(offers(ACME, [{ data }])).rejects.toMatchObject({
    kind: 'bad_response',
    message: expect.stringMatching(`No item has the field "${field}".*Its fields are: .*renamed`),
  });
});

test.each([
  ['place.city', 'place.city'],
  ["plans[term = 'none'].zone", 'plans.term'],
  ['$answer.zone', '$answer.zone'],
  ['($p := place; $p.city)', 'place.city'],
  ['$map(plans, function($plan) { $plan.name })', 'plans.name'],
  ['$exists(place) ? place.city', 'place.city'],
  ['$.zone', 'zone'],
  ['data-center', 'data'],
])('a missing field is also found in %s', async (region, field) => {
  const item = { ...A, place: { town: 'x' }, plans: [{ zone: 'x' }] };
  await expect(mapped({ region }, item)).rejects.toThrow(`No item has the field "${field}"`);
});

test.each(['$exists(zone) ? zone', '$exists(place.city) ? place.city', 'zone ?? null', 'spot.zone', 'zones.name'])(
  'a field that is tested for, or lies beyond a null or an empty list, may be absent: %s',
  async (region) => {
    expect(await mapped({ region }, { ...A, spot: null, zones: [] })).toMatchObject({ items: [{ region: null }] });
  },
);

test('a field need be on only one of the pages', async () => {
  const { items } = await offers(ACME, [{ data: [A] }, { data: [{ id: 'cpu', gpus: 0 }] }]);
  expect(items).toHaveLength(1);
});

test.each([
  [{ results: [A] }, 'finds no list'],
  [{ data: null }, 'finds no list'],
  [{ data: 'soon' }, 'finds no list'],
  [{ data: [], error: 'try again' }, 'reports an error ("try again")'],
  [' \n', 'It is empty'],
  ['{"data": [{"id"', 'not valid JSON'],
  ['<html>Sign in</html>', 'has no field "data"'],
])('the answer %j fails the poll', async (answer, message) => {
  await expect(offers(ACME, [answer])).rejects.toThrow(message);
});

test('an empty list is an answer, and a file that was cut off is none', async () => {
  expect(await offers(ACME, [{ data: [] }])).toMatchObject({ items: [], rejected: [] });
  await expect(offers(SIMPLE, ['model,cents,site\nL4,1,x\nL4,2'])).rejects.toThrow('cut off');
});

test('a mapping must say in_stock, and an item that leaves it empty is not in stock', async () => {
  await expect(offers({ map: SIMPLE.map }, [[A]])).rejects.toThrow('must say in_stock');
  const { items, rejected } = await offers({ map: SIMPLE.map }, [[{ ...A, in_stock: 'unknown' }, B]]);
  expect(items).toMatchObject([{ market: 'list' }]);
  expect(rejected).toMatchObject([{ reason: expect.stringContaining('Item 2, column in_stock: it is empty') }]);
});

test('an item whose expression fails is rejected under its id, with the item and the expression', async () => {
  const data = [A, { ...B, cents: 'ask' }, { ...B, id: 'c', gpus: null }];
  expect(await offers(ACME, [{ data }])).toMatchObject({
    items: [{ cloud_id: 'a' }],
    rejected: [
      {
        id: 'b',
        item: data[1],
        expression: 'cents / 100',
        reason: expect.stringContaining('must evaluate to a number'),
      },
      { id: 'c', item: data[2], expression: 'gpus > 0' },
    ],
  });
});

test('a rejected item whose id cannot be read keeps every missing offer listed', async () => {
  const { items: known } = await offers(ACME, [{ data: [A, B] }]);
  const { rejected } = await offers(ACME, [{ data: [A, { ...B, id: { value: 'b' } }] }], known);
  expect(rejected.map(({ id }) => id)).toEqual([null, 'b']);
});

test("a field's name is tried before an expression", async () => {
  const item = { 'gpu-model': 'L4', 'Price ($/hr)': '$1.25/hr' };
  expect(await mapped({ gpu: 'gpu-model', price_per_hour: 'Price ($/hr)' }, item)).toMatchObject({
    items: [{ stated_gpu: { name: 'L4' }, price_per_hour: 1.25 }],
  });
  await expect(mapped({ price_per_hour: 'cents /' })).rejects.toThrow('is no expression either');
});

test("a field with a column's name needs no entry, but never wins over what the mapping says", async () => {
  const item = { ...A, country: 'US', gpu_model: 'other', price_per_gpu_hour: 1, stock: 0, vcpus: 'many' };
  expect(await offers({ ...SIMPLE, set: { in_stock: true, vcpus: null } }, [[item]])).toMatchObject({
    items: [{ country: 'US', stated_gpu: { name: 'H100 SXM' }, price_per_hour: 1600, stock: 'available' }],
  });
});

test('an item knows what holds it, and under which name', async () => {
  const answer = { types: { h100: { sizes: [{ cents: 2 }] }, l4: { sizes: [{ cents: 1 }] } }, currency: 'EUR' };
  const byKey = { items: 'types.*', map: { gpu: '$key', price_per_hour: 'sizes.cents', currency: '$answer.currency' } };
  expect((await offers({ ...SIMPLE, ...byKey }, [answer])).items).toMatchObject([
    { stated_gpu: { name: 'h100' }, price_per_hour: 2, currency: 'EUR' },
    { stated_gpu: { name: 'l4' }, price_per_hour: 1 },
  ]);
  const nested = { ...SIMPLE, items: 'sizes', map: { ...SIMPLE.map, gpu: '$parent.brand' } };
  expect((await offers(nested, [[{ brand: 'L4', sizes: [{ cents: 1 }] }]])).items).toMatchObject([
    { stated_gpu: { name: 'L4' } },
  ]);
});

test('the newest time dates the poll, and the newest row of an offer counts', async () => {
  const { items, time } = await offers(SIMPLE, ['time,model,cents\n2026-01-02,L4,3\n2026-01-01,L4,2']);
  expect(items).toMatchObject([{ price_per_hour: 3 }]);
  expect(time).toEqual(new Date('2026-01-02Z'));
});

test.each([
  ['($f := function($n) { 1 + $f($n) }; $f(1))', 'steps deep'],
  [`$contains('${'a'.repeat(40)}!', /(a+)+$/)`, 'takes over 1s'],
  ['$count([1..9000000])', 'list of over'],
  ['$count($distinct([1..900000]))', 'range of over'],
  ["$reduce([1..40], function($text, $n) { $text & $text }, 'x')", 'characters and numbers'],
  ["$pad('', 900000000)", 'characters and numbers'],
  ["$join([1..9000].(''), $pad('', 50000))", 'characters and numbers'],
  ["$string($reduce([1..60], function($tree, $n) { {'a': $tree, 'b': $tree} }, 1))", 'too large'],
  ['$count([1..9000].[1..9000].[1..9000])', 'characters and numbers'],
  ["$eval('[1..9000000]')", 'list of over'],
])('the expression %s is stopped, and fails the poll', async (region, reason) => {
  await expect(mapped({ region })).rejects.toMatchObject({
    kind: 'too_large',
    message: expect.stringContaining(reason),
  });
});

test('patterns work as in JSONata, also when a text comes again', async () => {
  const region = "$join($match('8x H100 (80GB)', /\\d+/).match, '-') & $replace(model, /h(\\d+).*/i, ' $1')";
  for (const _ of [1, 2]) expect(await mapped({ region })).toMatchObject({ items: [{ region: '8-100-80 100' }] });
});

test('a long table is not taken for a deep expression', async () => {
  const table = Array.from({ length: 1000 }, (_, index) => `'${index}': 'zone ${index}'`).join();
  expect(await mapped({ region: `$lookup({${table}}, $string($distinct([gpus, gpus])[0]))` })).toMatchObject({
    items: [{ region: 'zone 8' }],
  });
});

test('a price that is calculated from a cell with a sign keeps its currency', async () => {
  const mapping = { ...SIMPLE, map: { gpu: 'model', price_per_hour: 'total / 8' } };
  expect((await offers(mapping, ['model;total\nL4;"1.600,00 €"\nT4;$8/hr'])).items).toMatchObject([
    { price_per_hour: 200, currency: 'EUR' },
    { price_per_hour: 1, currency: 'USD' },
  ]);
});

test('JSON that is nested too deep is refused', async () => {
  await expect(offers(SIMPLE, ['['.repeat(100_000)])).rejects.toThrow('more than 64 levels deep');
});

test('a rejected replica leaves its cluster incomplete', async () => {
  const mapping = mappingSchema.parse({
    kind: 'replicas',
    map: { replica_id: 'host', state: "load > 0 ? 'up' : 'down'" },
  });
  const hosts = [
    { cluster: 'lab', host: 'a', load: 1 },
    { cluster: 'lab', host: 'b', load: null },
    { cluster: 'test', host: 'c', load: 0 },
    { cluster: 'lost', host: 'd', load: null },
  ];
  expect(await mapClusters(mapping, [bodyOf(hosts)], async () => [])).toMatchObject({
    items: [
      { cluster_id: 'lab', replicas: [{ verdict: 'up' }], rejected_replicas: 1 },
      { cluster_id: 'test', replicas: [{ verdict: 'down' }], rejected_replicas: 0 },
    ],
    rejected: [{ id: 'lab' }, { id: 'lost' }],
  });
});

const RENTAL = { gpu: 'L4', gpu_count: 8, provider: 'acme', market: 'spot', price_per_hour: 4, currency: 'EUR' };
const HOST = { cluster: 'lab', replica_id: 'a', state: 'up' };

/** Maps a list of replicas, after a poll that listed one with all the fields of a rental. */
async function afterRental(hosts, map = {}) {
  const mapping = mappingSchema.parse({ kind: 'replicas', map });
  const { items } = await mapClusters(mapping, [bodyOf([{ ...HOST, ...RENTAL }])], async () => []);
  return mapClusters(mapping, [bodyOf(hosts)], async () => [{ ...items[0].replicas[0], cluster_id: 'lab' }]);
}

test.each(Object.keys(RENTAL))('a poll of replicas fails if the field %s has gone, unless it may', async (field) => {
  const { [field]: renamed, ...rest } = RENTAL;
  const hosts = [{ ...HOST, ...rest, renamed }];
  await expect(afterRental(hosts)).rejects.toThrow(`No item has the field "${field}", which earlier polls had`);
  expect((await afterRental(hosts, { [field]: `$exists(${field}) ? ${field}` })).items).toHaveLength(1);
});

test.each([{ replica_id: 'b' }, { state: 'down' }, { state: 'stopped' }])(
  'a replica that is new or not up need not have those fields: %j',
  async (change) => {
    expect((await afterRental([{ ...HOST, ...change }])).items).toHaveLength(1);
  },
);

test('a value can be read from an answer', async () => {
  expect(await valueIn({ meta: { pages: 3 } }, 'meta.pages')).toBe(3);
  expect(await itemsIn(mappingSchema.parse(ACME), { data: A })).toEqual([A]);
  expect(await valueIn({}, 'next')).toBeUndefined();
});

test('a column that does not exist is a mistake in the mapping', () => {
  expect(mappingSchema.safeParse({ map: { gpu_cuont: 'n' } }).error?.message).toContain(
    'Did you mean \\"gpu_count\\"?',
  );
  const source = z.object(mappingSettings).superRefine(checkMapping);
  expect(source.safeParse({ map: { gpu: 'n' }, set: { gpu: 'L4' } }).error?.message).toContain('is also in map');
});

test('only a change that can change identities changes the scope', () => {
  const scopeOf = (changes) => JSON.stringify(identityScope(mappingSchema.parse({ ...ACME, ...changes })));
  const reordered = Object.fromEntries(Object.entries(MAP).reverse());
  expect(scopeOf({ map: { ...reordered, price_per_hour: 'cents' } })).toBe(scopeOf({}));
  for (const change of [
    { where: 'gpus > 1' },
    { map: { ...MAP, region: 'zone' } },
    { map: { ...MAP, in_stock: "'unknown'" } },
  ])
    expect(scopeOf(change)).not.toBe(scopeOf({}));
});
