import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { settingsAdvice } from '../../../src/cli/output/mapping-guess.ts';
import { serveHttp } from '../../support/provider.ts';
import { idsIn, item, settingsFolder } from './support.ts';

const KEY = 'acme-key-0123456789';
const CURSOR = { cursor: 'next', parameter: 'after' };
const NUMBERS = { parameter: 'page', total_pages: 'pages' };
const OFFSETS = { parameter: 'skip', total_items: 'total' };
const LINK = { next: 'next' };

/** `pageAt` takes the query, and returns the page or an error's status. */
async function readPages(paging, pageAt, more) {
  const base_url = await serveHttp(({ url }) => {
    const page = pageAt(Object.fromEntries(new URL(url, 'http://a').searchParams));
    return typeof page === 'number' ? { status: page, body: {} } : { body: page };
  });
  return settingsFolder().read({ base_url, path: '/gpus?limit=1', items: 'data', paging, ...more });
}

const page = (id, more) => ({ data: id ? [item(id)] : [], ...more });

test.each([
  [
    'a cursor that stays text',
    CURSOR,
    (q) => (q.after === 'x&y=#' && q.limit ? page('b') : page('a', { next: 'x&y=#' })),
  ],
  [
    'a cursor past an empty page',
    CURSOR,
    (q) => [page('a', { next: 1 }), page(null, { next: 2 }), page('b', { next: '' })][q.after ?? 0],
  ],
  ['numbers', NUMBERS, (q) => page({ 1: 'a', 2: 'b' }[q.page], { pages: 2 })],
  ['numbers from 0', NUMBERS, (q) => page({ 0: 'a', 1: 'b' }[q.page], { pages: '2' }), { path: '/gpus?page=0' }],
  ['offsets', OFFSETS, (q) => page(['a', 'b'][q.skip], { total: 2 })],
  [
    'offsets that count what where drops',
    OFFSETS,
    (q) => page(['a', 'x', 'b'][q.skip], { total: 3 }),
    { where: "id != 'x'" },
  ],
  ['a link', LINK, (q) => (q.more ? page('b', { next: null }) : page('a', { next: '/gpus?more=1' }))],
])('all the pages are read: %s', async (_how, paging, pageAt, more) => {
  expect(idsIn(await readPages(paging, pageAt, more))).toEqual(['a', 'b']);
});

test.each([
  ['go round in a loop', CURSOR, (q) => page(q.after ?? 'first', { next: q.after === 'x' ? 'y' : 'x' })],
  ['repeats an earlier page', CURSOR, (q) => page('a', { next: `${q.after}+` })],
  ['repeats an earlier page', NUMBERS, (q) => page('a', { pages: 3, page: q.page })],
  ['are empty, and do not end', CURSOR, (q) => page(null, { next: `${q.after}+` })],
  ['has more than 1000 pages', NUMBERS, () => page('a', { pages: 1e6 })],
  ['has no number of pages in pages', NUMBERS, () => page('a')],
  ['Page 2 of the 3 pages of /gpus is empty', NUMBERS, (q) => page(q.page === '1' && 'a', { pages: 3 })],
  ['has no number of items in total', OFFSETS, () => page('a', { count: 2 })],
  ['ends after 1 of its 2 items', OFFSETS, (q) => page(['a'][q.skip], { total: 2 })],
  ['has 2 items, but total is 1', OFFSETS, () => ({ data: [item('a'), item('b')], total: 1 })],
  ['repeats an earlier page', OFFSETS, () => page('a', { total: 2 })],
  ['has no field "more"', { ...CURSOR, cursor: 'more ? data[-1].id : null' }, () => page('a', { renamed: true })],
  ['has no field "total"', { ...CURSOR, cursor: 'at + 1 < total ? at + 1' }, () => page('a', { at: 0, count: 2 })],
  ['has no cursor in next', CURSOR, () => page('a', { next: { id: 1 } })],
  ['may go on at "meta.renamed"', CURSOR, () => page('a', { meta: { renamed: 'x' } })],
  ['which is not given the key', LINK, () => page('a', { next: 'http://127.0.0.1:1/gpus' })],
  ['answered 404', CURSOR, (q) => (q.after ? 404 : page('a', { next: 'x' }))],
  ['finds no list', CURSOR, (q) => (q.after ? { next: null } : page('a', { next: 'x' }))],
  ['may not be the whole list', undefined, () => page('a', { more: true }), { complete: 'more = false' }],
])('a list that may be partial fails the poll: %s', async (message, paging, pageAt, more) => {
  expect(idsIn(await readPages(paging, pageAt, more))).toContain(message);
});

test('one page is the whole list if nothing in it could be a cursor, if the mapping allows that, or with no paging', async () => {
  const withText = () => page('a', { object: 'list' });
  expect(idsIn(await readPages(CURSOR, () => page('a', { total: 1 })))).toEqual(['a']);
  expect(idsIn(await readPages({ ...CURSOR, cursor: '$exists(next) ? next : null' }, withText))).toEqual(['a']);
  expect(idsIn(await readPages(OFFSETS, () => page(null, { total: 0 })))).toEqual([]);
  expect(idsIn(await readPages(undefined, () => page('a', { next: 'x' })))).toEqual(['a']);
});

test.each([
  ['/gpus is an HTML page or XML', '<!doctype html>\n<p>Log in, please</p>'],
  ['Its fields are: count, result.plans.', { count: 1, result: { plans: [item('a')] } }],
])('an answer that does not fit says why: %s', async (message, body) => {
  const base_url = await serveHttp(() => ({ body }));
  expect(idsIn(await settingsFolder().read({ base_url, path: '/gpus' }))).toContain(message);
});

const plan = (sku, qty, hourly) => ({ sku, hw: { accel: { name: 'H100 SXM', qty } }, pricing: { hourly }, free: 1 });

test('a source with no mapping is shown one that works as it is pasted', async () => {
  const sites = [
    { site: { code: 'oslo' }, plans: [plan('big', '8', '$16.00/hr'), plan('huge', '16', 'Contact us')] },
    { site: { code: 'dallas' }, plans: [plan('big', '8', '$24.00/hr')] },
  ];
  const base_url = await serveHttp(() => ({ body: { updated: '2020-01-01', result: { sites } } }));
  const { read } = settingsFolder();
  const { error } = await read({ base_url, map: undefined, set: undefined });
  const pasted = settingsAdvice('acme', error).filter((line) => line.startsWith('  '));
  const { offers, answerDate } = await read({ base_url, ...parse(pasted.join('\n')) });
  expect(answerDate).toBeUndefined();
  expect(offers).toMatchObject([
    { provider: 'acme', region: 'oslo', price_per_gpu_hour: 2, in_stock: true },
    { provider: 'acme', region: 'dallas', price_per_gpu_hour: 3, in_stock: true },
  ]);
});

async function requestOf(settings) {
  let seen: object | undefined;
  const base_url = await serveHttp(async (request) => {
    seen = { method: request.method, ...request.headers, body: await text(request) };
    return { body: [item('a')] };
  });
  const folder = settingsFolder({ ACME_KEY: KEY, CUSTOM_API_KEY: 'not-for-acme' });
  expect(idsIn(await folder.read({ base_url, ...settings }))).toEqual(['a']);
  return seen;
}

test.each([
  [{ api_key_env: 'ACME_KEY' }, { method: 'GET', authorization: `Bearer ${KEY}` }],
  [{ api_key_env: 'ACME_KEY', auth_scheme: '' }, { authorization: KEY }],
  [{ api_key_env: 'ACME_KEY', auth_header: 'X-Key' }, { 'x-key': KEY }],
  [{ api_key_env: 'ACME_KEY', auth_header: 'X-Key', auth_scheme: 'ApiKey' }, { 'x-key': `ApiKey ${KEY}` }],
  [{ method: 'post' }, { method: 'POST', body: '' }],
  [
    { body: 'a=1', headers: { 'Content-Type': 'text/plain', Accept: 'text/csv' } },
    { method: 'POST', body: 'a=1', 'content-type': 'text/plain', accept: 'text/csv' },
  ],
])('the request is as the settings say: %j', async (settings, expected) => {
  expect(await requestOf(settings)).toMatchObject(expected);
});

test('no key is sent unless the settings name one', async () => {
  expect(await requestOf({})).not.toHaveProperty('authorization');
});

test('a key in the query is hidden too, if the API repeats it', async () => {
  const base_url = await serveHttp(({ url }) => ({ status: 403, body: { error: `No access to ${url}` } }));
  const { error } = await settingsFolder().read({ base_url, path: `/gpus?api_key=${KEY}&limit=5` });
  expect(error.message).toContain('api_key=[key]&limit=5');
});

test.each([403, 200])('so is one under a name that a filter could have, in an error with status %i', async (status) => {
  const base_url = await serveHttp(({ url }) => ({ status, body: { data: [], error: `No access to ${url}` } }));
  const { error } = await settingsFolder().read({ base_url, path: `/gpus?key=${KEY}&auth=1&limit=15`, items: 'data' });
  expect(error.message).toContain('key=[key]&auth=1&limit=15');
});

test('a filter named key leaves the data as it is', async () => {
  const base_url = await serveHttp(() => ({ body: [item('nvidia-h100-sxm5')] }));
  const run = await settingsFolder().read({ base_url, path: '/gpus?key=nvidia-h100-sxm5' });
  expect(JSON.stringify(run)).toContain('"cloud_id":"nvidia-h100-sxm5"');
});

test('a key that the API repeats is in no row, rejection or error', async () => {
  const replies = [{ body: [item(KEY), item('b'), item('c', { cents: KEY })] }, { status: 401, body: { error: KEY } }];
  const settings = { base_url: await serveHttp(() => replies.shift()), api_key_env: 'ACME_KEY' };
  const folder = settingsFolder({ ACME_KEY: KEY });
  for (const run of [await folder.read(settings), await folder.read(settings)]) {
    expect(JSON.stringify([run, run.error?.message])).toMatch(/^(?!.*acme-key).*\[key\]/);
  }
});
