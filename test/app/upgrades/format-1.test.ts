/** A ledger that release 0.1.0 wrote, opened by this one and by a later one. */

import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import postgres from 'postgres';
import { expect, onTestFinished, test } from 'vitest';
import { migrate } from '../../../src/app/migrate.ts';
import { readPrimeOffer, readRow } from '../../../src/app/upgrades/format-1-reading.ts';
import { translateOffer } from '../../../src/collectors/prime/translate.ts';
import { offerKey } from '../../../src/ledger/keys.ts';
import { rowIdentity } from '../../../src/mapping/rows/row-identity.ts';
import { DAY_MS } from '../../../src/model/duration.ts';
import { shell, shellOn } from '../../support/cli.ts';
import { importText } from '../../support/import.ts';
import { primeItem } from '../../support/items.ts';
import { answersTo, emptyDatabase, freshLedger } from '../../support/ledger.ts';
import { poller, simulate } from '../../support/provider.ts';
import { receiver } from '../../support/receiver.ts';
import { connectAs } from '../../support/roles.ts';
import { schemaOf, useDump } from './dumps.ts';
import * as scenario from './format-1-scenario.ts';

const { oldLedger, upgradedLedger } = useDump('format-1', scenario.CREATE_ROLES);

const USERS_VIEWS = [
  'select offer_id, valid_from, price_per_hour from public.all_offers',
  'select offer_id from public.offers_then',
  'select replica_id, started_at from public.all_outages',
  'select replica_id, down_seconds from public.march_outages',
  'select * from public.on_daily',
  'select * from public.kept_polls',
  'select replica_id, valid_from from my_replicas',
  'select replica_id, state from public.fleet_then',
  "select public.replicas_down('2026-03-02Z')",
  `select oid, relowner, relacl::text, reloptions, obj_description(oid), col_description(oid, 11), relnatts
    from pg_class where relnamespace = 'public'::regnamespace`,
];

test('what was stored reads as before, and the schema is that of a fresh ledger', async () => {
  const ledger = await oldLedger();
  async function selectOldColumns(view) {
    const [row] = await ledger.rows(`select * from ${view} limit 1`);
    return `select ${Object.keys(row)} from ${view}`;
  }
  const queries = [
    ...['offer_history', 'offer_events'].map(
      (view) => `select offer_id, source, cloud_id, region, data_center, price_per_hour, currency, stock, prepaid_hours,
        interconnect_type, details, ${view === 'offer_events' ? 'time, event' : 'valid_from, valid_to'} from ${view}`,
    ),
    'select source, cluster, replica_id, state, state_since, details, valid_from, valid_to from replica_history',
    'select source, cluster, state, replicas_up, valid_from, valid_to from cluster_history',
    'select replica_id, started_at, ended_at, ended_as from outages',
    await selectOldColumns("reliability('2026-03-01Z', '2026-03-04Z', 'replica')"),
    ...(await Promise.all(['polls', 'feeds', 'feed_coverage', 'disk_usage', 'channel_status'].map(selectOldColumns))),
    'select rule, fired_at, text from alert_history',
    ...USERS_VIEWS,
  ];
  const before = await answersTo(ledger, queries);
  for (const [query, rows] of before) expect(rows.length, query).toBeGreaterThan(0);

  expect(await migrate(ledger.db)).toBe(true);
  expect(await answersTo(ledger, queries)).toEqual(before);
  expect(await schemaOf(ledger)).toEqual(await schemaOf(await freshLedger()));

  expect(await ledger.column('select sum(snapshots) from feeds')).toEqual([await ledger.count('polls')]);
  const fullest = await ledger.column('select max(used_bytes::float8 / total_bytes) from disk_usage');
  expect(await ledger.column('select max(used_ratio) from gpuledger_private.disk_peaks')).toEqual(fullest);

  const reader = connectAs(scenario.READER, ledger);
  for (const from of ['public.daily', 'public.fleet_then', 'offers_now', 'cheapest_offers(now())', 'fleet_at(now())'])
    expect(await reader.count(from), from).toBeGreaterThan(0);
});

test('history gets the better names, and every filter that matched before still matches', async () => {
  const ledger = await oldLedger();
  const filters = await ledger.rows(`
    select distinct offer_id, name
    from offer_history, unnest(array[
      gpu, gpu_model, gpu_model || ' ' || gpu_memory_gb || 'gb', 'NVIDIA ' || gpu_model || ' ' || form_factor
    ]) as name
    where name is not null and gpu_matches(gpu, array[name])`);
  const providers = await ledger.rows('select distinct offer_id, provider as name from offer_history');
  await migrate(ledger.db);

  const missed = (rows, matches) =>
    ledger.column(
      `select name from jsonb_to_recordset($1::jsonb) as filter (offer_id text, name text)
      join offer_history using (offer_id) where not ${matches}`,
      JSON.stringify(rows),
    );
  expect(filters.length).toBeGreaterThan(30);
  expect(await missed(filters, 'gpu_matches(gpu, array[name])')).toEqual([]);
  expect(await missed(providers, 'provider_matches(provider, array[name])')).toEqual([]);

  const names = (source) =>
    ledger.column(
      "select distinct concat_ws(', ', provider, gpu_count, gpu, market) from offer_history where source = $1",
      source,
    );
  expect((await names('quotes')).sort()).toEqual([
    'acme, 1, A100 80GB SXM, on_demand',
    'lambda, 1, H100 80GB, on_demand',
    'lambda, 8, H100, on_demand',
  ]);
  expect(await names('prime')).toEqual(
    expect.arrayContaining(['crusoe, 2, L40S 48GB PCIe, on_demand', 'acme, 2, MI300X 192GB OAM, on_demand']),
  );
  expect(await ledger.column('select distinct gpu from replica_history order by 1')).toEqual([
    'H100 80GB SXM',
    'L40S 48GB PCIe',
  ]);
  expect(
    await ledger.column("select market from offer_history where cloud_id = 'two-terms' order by valid_from"),
  ).toEqual(['reserved', 'on_demand']);
});

test('the worker carries on with no event, gap, span, outage or message, and merged offers part', async () => {
  const ledger = await oldLedger();
  const [provider, hook] = [
    await simulate({ singleNode: scenario.LAST_OFFERS, openrelay: scenario.clustersWith(false) }),
    await receiver(),
  ];
  const state = () =>
    answersTo(ledger, [
      ...['offer_events', 'feed_gaps', 'outages', 'alert_history', 'replica_history', 'cluster_history'].map(
        (view) => `select count(*) from ${view}`,
      ),
      "select offer_id, valid_from from offer_history where region is distinct from 'eu_west'",
    ]);
  const [before, polls] = [await state(), await ledger.count('polls')];

  const worker = shellOn(ledger, scenario.settingsFor(provider), { HOOK_URL: hook.url }).start('run');
  await expect.poll(() => worker.stderr).toContain('Migrated the database');
  await expect.poll(() => ledger.count('polls')).toBeGreaterThan(polls + 5);
  expect([await state(), hook.taken]).toEqual([before, []]);
  expect(await ledger.column("select region from offers_now where cloud_id = 'twins' order by 1")).toEqual([
    'canada',
    'eu_west',
  ]);
  expect(await ledger.column('select subject from alert_history where ended_at is null order by 1')).toEqual([
    'B200 180GB SXM on-demand',
    'L40S 48GB PCIe on-demand',
    'MI300X 192GB OAM on-demand',
    'serving/name-chat/r2',
  ]);

  provider.singleNode = scenario.LAST_OFFERS.filter(({ cloudId }) => cloudId !== 'renamed');
  await expect.poll(() => hook.taken).toMatchObject([{ title: 'Sold out: L40S 48GB PCIe on-demand' }]);
  expect(await ledger.column("select ended_as from alert_history where subject like 'L40S%'")).toEqual(['resolved']);
});

test('an offer that comes back keeps its id, and a new one in the first poll is listed', async () => {
  const ledger = await upgradedLedger();
  const provider = await simulate({ singleNode: [...scenario.LAST_OFFERS, scenario.GONE, primeItem('new')] });
  await poller(ledger, scenario.settingsFor(provider).sources.prime, 'prime')();
  expect(await ledger.column("select cloud_id from offer_events where event = 'listed' order by 1")).toEqual([
    'gone',
    'new',
  ]);
  expect(await ledger.column("select count(distinct offer_id) from offer_history where cloud_id = 'gone'")).toEqual([
    1,
  ]);
});

test("the upgrade makes the identities, keys and stated GPUs that today's poll and import make", async () => {
  const [upgraded, fresh] = [await upgradedLedger(), await freshLedger()];
  const provider = await simulate({ singleNode: scenario.LAST_OFFERS });
  await poller(fresh, scenario.settingsFor(provider).sources.prime, 'prime')();
  const file = 'time,provider,gpu,region,price_per_hour\n2026-03-01,acme,L4,us,2';
  await importText(fresh, 'offers', file, { source: 'merged', staleAfterMs: DAY_MS });
  const openOffers = `
    select source, identity, stated_provider, stated_gpu, gpu_count, market, terms_key::text, columns_digest::text
    from gpuledger_private.offers offer
    join gpuledger_private.feeds feed on feed.id = feed_id
    join gpuledger_private.offer_spans span on span.key = offer.key and closed_as is null
    join gpuledger_private.offer_terms terms on terms.key = terms_key
    where source <> 'quotes' and region <> 'eu_west' order by identity`;
  expect(await upgraded.rows(openOffers)).toHaveLength(11);
  expect(await upgraded.rows(openOffers)).toEqual(await fresh.rows(openOffers));
  const keyed = await upgraded.rows('select key::text, feed_id, identity from gpuledger_private.offers');
  for (const { key, feed_id, identity } of keyed) if (identity) expect(key).toBe(offerKey(feed_id, identity));
});

test.each([
  {},
  { isSpot: true, security: 'community_cloud', socket: 'PCIe', gpuType: 'A100', gpuMemory: 81 },
  { interconnect: 3200, interconnectType: 'Infiniband', prepaidTime: 720, country: null, socket: null },
  { interconnect: 0, prepaidTime: 0, gpuType: 'L4', gpuMemory: null, security: null },
])("the upgrade reads an offer as today's poll and import do: %j", (more) => {
  const offer = translateOffer(primeItem('any', more), true);
  const { identity, stated_gpu, gpu_count, terms } = offer;
  const variant = { ...offer, ...terms, provider: offer.stated_provider, details: JSON.parse(terms.details) };
  expect(readPrimeOffer({ ...variant, origin: 'poll' })).toEqual({ identity, stated_gpu, gpu_count });

  const label = {
    gpu_model: stated_gpu.name,
    gpu_memory_gb: stated_gpu.memory_gb,
    form_factor: stated_gpu.form_factor,
  };
  expect(readRow({ ...variant, ...label, origin: 'import' }, () => null).identity).toBe(rowIdentity(offer));
});

test('a file that reads back the same is a repeat, and one that does not asks for --replace', async () => {
  const ledger = await upgradedLedger();
  const [quotes, merged, log] = scenario.FILES;
  const load = ([kind, source, lines], replace = false) =>
    importText(ledger, kind, lines.join('\n'), { source, staleAfterMs: 2 * DAY_MS, replace });
  expect(await load(log)).toMatchObject({ snapshots: 0, repeats: 3 });
  for (const file of [quotes, merged]) await expect(load(file)).rejects.toThrow('--replace');
  await load(merged, true);
  expect(await ledger.column("select region from offer_history where source = 'merged' order by 1")).toEqual([
    'eu',
    'us',
  ]);
});

test('an alert that rested on an offer which is now reserved is dropped, and the others go on', async () => {
  const ledger = await oldLedger();
  await ledger.rows(`
    set search_path = gpuledger_private;
    update offer_spans set terms_key = (select key from offer_terms where prepaid_hours = 8760)
    where key in (select key from offers where cloud_id = 'amd');
    set search_path = gpuledger`);
  const items = scenario.LAST_OFFERS.map((item) => (item.cloudId === 'amd' ? { ...item, prepaidTime: 8760 } : item));
  const provider = await simulate({ singleNode: items, openrelay: scenario.clustersWith(false) });
  const hook = await receiver();
  shellOn(ledger, scenario.settingsFor(provider), { HOOK_URL: hook.url }).start('run');
  await expect
    .poll(() => ledger.column("select ended_as from alert_history where subject like 'MI300X%'"))
    .toEqual(['dropped']);
  expect(await ledger.count('alert_history where ended_at is null')).toBe(3);
  expect(hook.taken).toEqual([]);
});

/** Each is a name in a file, the model, memory and form factor that 0.1.0 made of it, and its label now. */
const MISREAD = [
  ['A100 MIG 1g.5gb', 'A100 MIG 1G.', 5, null, 'A100 slice 1g.5gb'],
  ['A100 7g.80gb', 'A100 7G.', 80, null, 'A100 slice 7g.80gb'],
  ['L4 22.5GB', 'L4 22.', 5, null, 'L4 24GB PCIe'],
  ['GH200 480GB', 'GH200', 480, null, 'GH200 96GB'],
  ['A100 80GB PCIe x16', 'A100 X16', 80, 'PCIe', 'A100 80GB PCIe'],
  ['H100 SXM IB', 'H100 IB', null, 'SXM', 'H100 80GB SXM'],
  ['H100 SXM', 'H100', null, 'SXM', 'H100 80GB SXM'],
  ['H100 80GB SXM', 'H100', 80, 'SXM', 'H100 80GB SXM'],
];

test('names that 0.1.0 misread are mended, go on in a later file, and get new ids from --replace', async () => {
  const ledger = await oldLedger();
  // Each takes the place of the one offer of the source "merged", with its position as its key and its price.
  await ledger.rows(`
    set search_path = gpuledger_private;
    create temporary table old as
    select position as key, part ->> 1 as gpu_model, (part ->> 2)::int as gpu_memory_gb, part ->> 3 as form_factor,
      concat_ws(' ', part ->> 1, part ->> 2 || 'GB', part ->> 3) as gpu, position as price_per_hour
    from jsonb_array_elements('${JSON.stringify(MISREAD)}') with ordinality as each (part, position);
    insert into offers select (jsonb_populate_record(offers, to_jsonb(old))).* from offers, old where offers.gpu = 'L4';
    insert into offer_spans select (jsonb_populate_record(span, to_jsonb(old))).* from offer_spans span, old
    where span.key = (select key from offers where gpu = 'L4');
    delete from offer_spans where key = (select key from offers where gpu = 'L4');
    delete from offers where gpu = 'L4';
    set search_path = gpuledger`);
  const column = (name) =>
    ledger.column(`select ${name} from offer_history where source = 'merged' order by price_per_hour`);
  const ids = await column('offer_id');
  await migrate(ledger.db);
  expect([await column('gpu'), await column('gpu_count')]).toEqual([MISREAD.map((each) => each[4]), ids.map(() => 1)]);

  const rowsOn = (day) => MISREAD.map(([name], index) => `2026-03-0${day},acme,${name},us,${index + 1}`).reverse();
  const file = ['time,provider,gpu,region,price_per_hour', ...rowsOn(1), ...rowsOn(2)].join('\n');
  const load = (replace) => importText(ledger, 'offers', file, { source: 'merged', staleAfterMs: 2 * DAY_MS, replace });
  expect(await load(false)).toMatchObject({ repeats: 1, snapshots: 1, changes: 0 });
  expect(await column('offer_id')).toEqual(ids);

  await load(true);
  const newIds = await column('offer_id');
  expect(newIds.filter((id) => !ids.includes(id))).toHaveLength(ids.length);
});

test.each([
  [
    "create materialized view public.frozen as select * from replicas_at('2026-03-02Z')",
    'materialized view public.frozen uses',
  ],
  ['create view public.inside as select key from gpuledger_private.offer_rows', 'view public.inside uses the schema'],
  [
    'create function public.f2() returns setof offers_now language sql begin atomic select * from offers_now; end',
    'function public.f2() returns the rows of',
  ],
])('what cannot be carried over is named, and nothing changes: %s', async (statement, message) => {
  const ledger = await oldLedger();
  await ledger.rows(statement);
  const before = await schemaOf(ledger);
  await expect(migrate(ledger.db)).rejects.toThrow(message);
  expect(await schemaOf(ledger)).toEqual(before);
});

test("another role's view is named, and an administrator's upgrade keeps every owner and grant", async () => {
  const ledger = await oldLedger();
  const admin = connectAs('admin', ledger);
  await admin.rows("create view public.theirs as select * from replicas_at('2026-03-02Z')");
  await ledger.rows(
    `revoke execute on function replicas_at from public; grant execute on function replicas_at to ${scenario.READER}`,
  );
  await expect(migrate(ledger.db)).rejects.toThrow('view public.theirs belongs to admin');

  await migrate(admin.db);
  expect(await admin.count('public.theirs')).toBe(1);
  expect(await schemaOf(ledger)).toEqual(await schemaOf(await freshLedger()));
  const mayCall = "select has_function_privilege(unnest($1::name[]), 'replicas_at(timestamptz)', 'execute')";
  expect(await ledger.column(mayCall, [scenario.READER, scenario.ANALYST])).toEqual([true, false]);
});

test('a worker of release 0.1 can no longer write', async () => {
  const oldWorker = postgres((await upgradedLedger()).url, { connection: { application_name: 'gpuledger' } });
  onTestFinished(() => oldWorker.end());
  for (const statement of [
    'update gpuledger_private.feeds set leased_until = now()',
    'delete from gpuledger_private.outbox',
  ])
    await expect(oldWorker.unsafe(statement)).rejects.toThrow('migrated by a newer release');
});

/** Copies this release, and makes four ordinary changes to it, each in the way that a contributor would. */
function laterRelease() {
  const { cwd } = shell();
  for (const path of ['dist', 'migrations', 'src/schema/sql', 'package.json'])
    cpSync(path, join(cwd, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  function edit(path, pattern, replacement) {
    const text = readFileSync(join(cwd, path), 'utf8');
    expect(text).toMatch(pattern);
    writeFileSync(join(cwd, path), text.replace(pattern, replacement));
  }
  edit('package.json', /"version": ".*"/, '"version": "99.0.0"');

  edit(
    'migrations/meta/_journal.json',
    /\n {2}\]/,
    ', { "idx": 99, "when": 1, "tag": "9999_rack", "breakpoints": true }]',
  );
  appendFileSync(join(cwd, 'migrations/9999_rack.sql'), 'alter table gpuledger_private.replica_spans add rack text');

  const sql = (name) => `src/schema/sql/${name}.sql`;
  for (const name of ['offers/offers', 'offers/events']) edit(sql(name), /^ +gpu_name\b.*$/gm, '$&, 1 as later');
  edit(sql('prices/prices'), /(split_by text default null[^)]*)\n\)/, '$1, later int default null\n)');
  edit(sql('clusters/outages'), /(gpuledger\.outages_between.*?)\n\)\nlanguage/s, '$1, later int\n)\nlanguage');
  edit(sql('clusters/outages'), /\n {2}from outage,/, ', 1\n  from outage,');
  return cwd;
}

test('a later release adds a table column, an offer column, a filter and a column of outages, and stops this one', async () => {
  const [ledger, fresh, later] = [await upgradedLedger(), await emptyDatabase(), laterRelease()];
  const provider = await simulate({ singleNode: scenario.LAST_OFFERS, openrelay: scenario.clustersWith(false) });
  const worker = shellOn(ledger, { sources: scenario.settingsFor(provider).sources }).start('run');
  await expect.poll(() => worker.stderr).toContain('"outcome":"ok"');
  const before = await answersTo(ledger, USERS_VIEWS);

  for (const each of [ledger, fresh]) {
    const user = shellOn(each);
    user.use(later);
    await user.succeed('migrate');
  }
  const polls = await ledger.count('polls');
  expect(await answersTo(ledger, USERS_VIEWS)).toEqual(before);
  expect(await schemaOf(ledger)).toEqual(await schemaOf(fresh));
  for (const from of ['offers_at(now())', 'offer_events', "outages_between('-infinity', now())"])
    expect(await connectAs(scenario.READER, ledger).column(`select distinct later from ${from}`), from).toEqual([1]);
  expect(await ledger.count("price_history(now(), now(), '1h', later => 1)")).toBeGreaterThan(0);

  expect(await worker.exited).toMatchObject({ code: 1, stderr: expect.stringContaining('newer release (99.0.0)') });
  expect(await ledger.count('polls')).toBe(polls);
});
