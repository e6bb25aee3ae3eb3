/** Every declared question, on the demo's simulated ledger. */
import { parse } from 'csv-parse/sync';
import { sql } from 'drizzle-orm';
import { beforeAll, expect, test } from 'vitest';
import { Reading } from '../../src/database/reading.ts';
import { demoSettings } from '../../src/demo/settings.ts';
import { QUESTIONS } from '../../src/questions/all.generated.ts';
import { ask } from '../../src/questions/ask.ts';
import { readSignatures } from '../generated/signatures.ts';
import { useCleanUp } from '../support/clean-ups.ts';
import { shellOn } from '../support/cli.ts';
import { demoLedger } from '../support/demo.ts';
import { siteOf } from '../support/site.ts';

const cleanUp = useCleanUp();
let ledger = null;
beforeAll(async () => {
  ledger = await demoLedger(cleanUp);
  for (const length of ['1h', '2h'])
    await shellOn(ledger, undefined, {}, cleanUp).succeed('silence', '--all', '--for', length);
  // The demo's history has no channel, and no alert that is firing.
  await ledger.rows(`insert into gpuledger_private.outbox (channel, message) values ('team', '{"title": "Down"}')`);
  await ledger.rows(`
    insert into gpuledger_private.alerts (rule, subject, fired_at, condition, name, text, labels)
    values ('blind', 'key', now() - interval '1 hour', 'feed_stale', 'a/b', 'a/b is not recording.', '{"source": "a"}')`);
});

const demoSite = () => siteOf(ledger, { settings: { ...demoSettings(), alerting: demoSettings } });
const month = new Date(Date.now() - 15 * 86_400_000).toJSON().slice(0, 7);
const REQUIRED = { gpus: 'h100', for: '2d', contract: 'chat', month };

test.each(QUESTIONS)('$name has the same rows as JSON and as CSV', async ({ name, flags, columnNames }) => {
  const site = demoSite();
  const given = Object.entries(REQUIRED).filter(
    ([flag]) => flag in flags && (flag !== 'month' || name.startsWith('claim')),
  );
  const query = new URLSearchParams(given);
  const rows = await site.json(`/tables/${name}?${query}`);
  const csv = parse(await site.html(`/api/v1/tables/${name}.csv?${query}`), { columns: true });
  expect(rows.length).toBeGreaterThan(0);
  expect(csv).toHaveLength(rows.length);
  expect(Object.keys(csv[0])).toEqual(columnNames ?? Object.keys(rows[0]));
});

test.each(QUESTIONS.filter(({ orders }) => orders))('$name can be sorted by each of its columns', async (question) => {
  const given = Object.fromEntries(Object.entries(REQUIRED).filter(([flag]) => flag in question.flags));
  const asked = await ask(question, new Reading(ledger.db), given, demoSettings());
  const unsorted = Object.keys(question.columns(asked)).filter((key) => !(key in question.orders));
  expect(unsorted.filter((key) => key !== 'trend')).toEqual([]);
  // With a limit of 0, Postgres checks the order and reads no row.
  for (const sort of Object.keys(question.orders))
    await ledger.db.execute(sql`${question.queryOf({ ...asked, options: { ...asked.options, sort } })} limit 0`);
});

test('a subcommand gives the rows of its table, and takes the options that its parent has too', async () => {
  const { stdout } = await shellOn(ledger).succeed('sources', 'gaps', '--sort', 'length', '--format', 'csv');
  const site = demoSite();
  const longest = (await site.json('/tables/gaps?sort=length'))[0];
  expect(parse(stdout, { columns: true })[0].started_at).toBe(longest.started_at);
  const [gap] = await site.json('/tables/gaps?sort=from&order=asc');
  const since = new Date(Date.parse(gap.started_at) + 1000).toJSON();
  const until = new Date(Date.parse(gap.started_at) + 3000).toJSON();
  expect(await site.json(`/tables/gaps?since=${since}&until=${until}&sources=${gap.source}`)).toContainEqual({
    ...gap,
    started_at: since,
    ended_at: until,
    gap_seconds: 2,
    is_cut: true,
  });
  expect(await site.json('/tables/gaps?sources=none')).toEqual([]);
  expect(await site.json('/tables/poll-errors?sources=none')).toEqual([]);
});

test('an order can be turned round, and a limit then keeps its start', async () => {
  const site = demoSite();
  const values = async (query, column) => (await site.json(`/tables/outages?${query}`)).map((row) => row[column]);
  const longestFirst = await values('sort=down&until=1d', 'down_seconds');
  expect(longestFirst).toEqual(longestFirst.toSorted((a, b) => b - a));
  expect((await values('sort=down&order=asc&until=1d&limit=3', 'down_seconds')).at(-1)).toBe(longestFirst.at(-3));
  const starts = await values('until=1d', 'started_at');
  expect(await values('sort=started&order=desc&until=1d&limit=2', 'started_at')).toEqual(starts.slice(-2).reverse());
  expect((await site.json('/tables/spend?order=asc')).error).toMatch(/^order: .* sort/);
});

test('an address gives the very text of its command, with a limit and another question behind a switch too', async () => {
  const [since, until] = [20, 2].map((days) => new Date(Date.now() - days * 86_400_000).toJSON());
  for (const [format, flags] of [
    ['json', { limit: '3', clusters: 'chat,embeddings' }],
    ['csv', { by_cause: 'true', sort: 'down' }],
  ]) {
    const given = Object.entries({ ...flags, since, until });
    const options = given.flatMap(([flag, value]) => (flag === 'by_cause' ? '--by-cause' : [`--${flag}`, value]));
    const { stdout } = await shellOn(ledger).succeed('outages', ...options, '--format', format);
    const file = format === 'csv' ? 'outages.csv' : 'outages';
    expect(await demoSite().html(`/api/v1/tables/${file}?${new URLSearchParams(given)}`)).toBe(stdout);
  }
});

test.each([
  ['outage', 404, 'outages'],
  ['feeds', 404, 'There is no table'],
  ['outages?cluster=chat', 400, 'clusters'],
  ['outages?format=csv', 400, 'format: It is not known here'],
  ['outages?constructor=1', 400, 'constructor: It is not known here'],
  ['reliability?sort=1;drop', 400, 'sort: '],
  ['cost?for=1d', 400, 'The gpu is missing'],
  ['cost?memory=0', 400, 'memory: '],
  ['providers', 400, 'The gpu is missing'],
  ['stock?since=1901-01-01', 400, '20 years'],
  ['claim?contract=other', 400, 'There is no contract'],
])('the table %s is refused with %i', async (address, status, words) => {
  const answer = await demoSite().request(`/api/v1/tables/${address}`);
  expect([answer.status, (await answer.json()).error]).toEqual([status, expect.stringContaining(words)]);
});

const DEMO_PAGES = [
  '',
  'gpus?compare=H100,A100',
  'gpus/h100',
  'clusters',
  'clusters/demo-training/pretraining',
  'nodes/demo-training/worker-2',
  'spend',
  'claims',
  `claims/chat/${month}`,
  'alerts',
  'sources',
];

/** Returns each table of a page, with the address of its CSV and those of its orders. */
function tablesIn(html) {
  const addresses = (text, pattern) =>
    [...text.matchAll(pattern)].map(([, address]) => address.replaceAll('&amp;', '&'));
  const files = addresses(html, /href="[./]*(api\/v1\/tables\/[^"]*)"/g);
  return [...html.matchAll(/<table>.*?<\/table>/gs)].map(([table], place) => ({
    rows: table.match(/<tr/g).length - 1,
    csv: files[place],
    sorted: addresses(table, /<th[^>]*><a href="[^"?]*\?([^"#]*)/g),
  }));
}

test.each(DEMO_PAGES)('every table of /%s can be sorted, and saved as CSV in that order', async (address) => {
  const site = demoSite();
  const [path] = address.split('?');
  const html = await site.html(`/${address}`);
  // The last table of a claim only says which hours of the month were recorded.
  const tables = tablesIn(html).slice(0, path.startsWith('claims/') ? -1 : undefined);
  expect(tables.length).toBeGreaterThan(0);
  for (const { rows, csv, sorted } of tables) {
    expect(parse(await site.html(`/${csv}`), { columns: true }).length, csv).toBeGreaterThanOrEqual(rows);
    expect(sorted.length > 0 || rows === 1, csv).toBe(true);
  }
  const place = tables.findLastIndex(({ sorted }) => sorted.length > 0);
  const query = tables[place].sorted.at(-1);
  const [, order] = new URLSearchParams(query).get('sort').split('.');
  expect(tablesIn(await site.html(`/${path}?${query}`))[place].csv).toContain(`sort=${order}`);
  expect(html.includes('<select name="currency">') || path.startsWith('claims/'), 'currency').toBe(
    !['clusters', 'alerts', 'sources'].includes(path),
  );
  expect(site.errors).toEqual([]);
});

test('a table that is cut is sorted whole, and not only the rows that were shown', async () => {
  const site = demoSite();
  const { outages } = await site.json('/clusters/demo-serving/embeddings?until=1d');
  const [longest] = outages.toSorted((a, b) => b.down_seconds - a.down_seconds);
  const started = longest.started_at.slice(0, 16).replace('T', ' ');
  const page = await site.text('/clusters/demo-serving/embeddings?until=1d&time_zone=UTC&sort=outages.down');
  expect(page.match(/Outcome Why .*? (\d{4}-\S+ \S+)/)[1]).toBe(started);
  expect(page).toContain(`25 of ${outages.length} outages are shown: the first in this order`);
});

test('no column that is said to be never NULL is NULL', async () => {
  const values = {
    since: "now() - interval '40 days'",
    until: 'now()',
    at: 'now()',
    step: "'1 day'",
    duration: "'1 day'",
    time_zone: "'UTC'",
    gpus_needed: '8',
    groupings: "'{all,replica}'",
    price_per_gpu_hour: '2',
  };
  for (const { name, parameters, columns, neverNull } of await readSignatures(ledger)) {
    if (neverNull.length === 0) continue;
    expect(columns.map(([column]) => column)).toEqual(expect.arrayContaining(neverNull));
    const required = parameters?.filter(([, , hasDefault]) => !hasDefault).map(([parameter]) => values[parameter]);
    const from = required ? `${name}(${required})` : name;
    expect(await ledger.count(`${from} where num_nulls(${neverNull.map((column) => `"${column}"`)}) > 0`), name).toBe(
      0,
    );
  }
});
