import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { DASHBOARD_FILES } from '../../grafana/src/index.ts';
import { recordFailure } from '../../src/ledger/polls.ts';
import { DAY_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { PollError } from '../../src/model/errors.ts';
import { useCleanUp } from '../support/clean-ups.ts';
import { demoLedger } from '../support/demo.ts';
import { DASHBOARDS, expand, queriesOf } from '../support/grafana.ts';
import { cluster, offer, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { connectAsReader } from '../support/roles.ts';

const QUOTED = `O'Brien "&" Sons`;
const cleanUp = useCleanUp();
const readers = {};

async function readerOf(fill, open = freshLedger) {
  const ledger = await open(cleanUp);
  await fill(ledger);
  return connectAsReader(ledger, cleanUp);
}

/** Adds what the demo has no past of: a failed poll, an alert of each kind and a credit. */
async function fillDemo(ledger) {
  await ledger.rows("update gpuledger_private.feeds set credit = 'By Euro Sim' where source = 'demo-euro'");
  const anHourAgo = new Date(Date.now() - 60 * MINUTE_MS);
  await recordFailure(
    ledger.db,
    { feed_id: 1, started_at: anHourAgo, finished_at: anHourAgo, requests: 1 },
    new PollError('server', 'oops'),
  );
  await ledger.rows(`insert into gpuledger_private.alerts (rule, subject, fired_at, condition, name, text, labels)
    select condition, 'x', now() - interval '1 hour', condition, 'H100 80GB SXM on-demand', '<b>x</b>',
      '{"gpu": "H100 80GB SXM", "market": "on_demand"}'
    from unnest('{in_stock,price_below,gpus_idle,feed_stale}'::text[]) as condition`);
}

async function fillQuoted(ledger) {
  const source = QUOTED;
  const named = offer({ gpu: QUOTED, provider: QUOTED, region: QUOTED, country: QUOTED });
  await (await feedOf(ledger, 'offers', { source })).record(Date.now() - 10 * MINUTE_MS, [named]);
  const replicas = [replica('r', 'down', { stated_gpu: { name: QUOTED }, region: QUOTED, node_id: QUOTED })];
  await (await feedOf(ledger, 'clusters', { source })).record(Date.now() - 10 * MINUTE_MS, [
    cluster(replicas, { cluster: QUOTED, stated_gpu: { name: QUOTED } }),
  ]);
}

beforeAll(async () => {
  [readers.demo, readers.quoted, readers.empty] = [
    await readerOf(fillDemo, demoLedger),
    await readerOf(fillQuoted),
    await readerOf(() => {}),
  ];
});

test('the committed JSON is what the TypeScript makes (npm run dashboards)', () => {
  for (const [path, text] of Object.entries(DASHBOARD_FILES)) expect(readFileSync(path, 'utf8'), path).toBe(text);
  expect(DASHBOARDS).toHaveLength(Object.keys(DASHBOARD_FILES).length);
});

const isTime = (value) => value instanceof Date;
const isNumber = (value) => typeof value === 'number';

/** What each type of panel needs of its rows. */
const SHAPES = {
  timeseries(rows) {
    expect(Object.keys(rows[0])).toEqual(['time', 'metric', expect.any(String)]);
    expect(rows.every(({ time }, index) => isTime(time) && time >= (rows[index - 1]?.time ?? 0))).toBe(true);
    const values = rows.map((row) => Object.values(row)[2]);
    expect(values.some(isNumber)).toBe(true);
    expect(values.every((value) => isNumber(value) || value === null)).toBe(true);
  },
  'state-timeline': (rows) =>
    expect(rows[0]).toEqual({ time: expect.any(Date), name: expect.any(String), state: expect.any(String) }),
  stat: (rows) => expect(rows).toMatchObject([{ value: expect.any(Number) }]),
  table(rows, panel) {
    const styled = panel.fieldConfig?.overrides.flatMap(({ matcher }) =>
      matcher.id === 'byName' ? matcher.options : [],
    );
    expect(Object.keys(rows[0])).toEqual(expect.arrayContaining(styled ?? []));
  },
  barchart(rows) {
    const [name, ...values] = Object.values(rows[0]);
    expect([name, ...values]).toEqual([expect.any(String), ...values.map(() => expect.any(Number))]);
  },
  annotation: (rows) =>
    expect(rows).toMatchObject([{ time: expect.any(Date), timeend: expect.any(Date), text: '&lt;b>x&lt;/b>' }]),
  variable: (rows) => expect(Object.values(rows[0])).toEqual([expect.any(String)]),
};

const last = (lengthMs, choose) => ({ from: new Date(Date.now() - lengthMs), to: new Date(), choose });
const choosing = (values) => (variable) =>
  variable.multi && variable.name !== 'markets' ? values : variable.current.value;

describe.each(DASHBOARDS)('$title', (dashboard) => {
  const ask = (reader, { sql, panel }, view) => reader.rows(expand(sql, dashboard, panel, view));

  test.each(queriesOf(dashboard))('$panel.type $panel.title', async (query) => {
    const { panel } = query;
    const all = (variable) => (variable.multi ? ['$__all'] : variable.current.value);
    for (const view of [last(7 * DAY_MS), last(7 * DAY_MS, all), last(365 * DAY_MS)]) {
      const rows = await ask(readers.demo, query, view);
      expect(rows.length).toBeGreaterThan(0);
      SHAPES[panel.type](rows, panel);
    }
    await ask(readers.demo, query, last(15 * MINUTE_MS));
    await ask(readers.demo, query, last(DAY_MS, choosing([])));
    if (panel.type !== 'stat' && panel.title !== 'Currency')
      expect(await ask(readers.empty, query, last(DAY_MS))).toEqual([]);
    else expect(await ask(readers.empty, query, last(DAY_MS))).toHaveLength(1);
    expect((await ask(readers.quoted, query, last(DAY_MS, choosing([QUOTED])))).length).toBe(
      (await ask(readers.quoted, query, last(DAY_MS, all))).length,
    );
  });

  test('unknown time is a gap in every chart, never a zero or a joined line', async () => {
    const [gap] = await readers.demo.rows('select started_at, ended_at from feed_gaps limit 1');
    // Over a week, a bucket is up to an hour long.
    const isInside = ({ time }) => time - gap.started_at > 40 * MINUTE_MS && gap.ended_at - time >= 60 * MINUTE_MS;
    for (const query of queriesOf(dashboard).filter(({ panel }) =>
      ['timeseries', 'state-timeline'].includes(panel.type),
    )) {
      const rows = await ask(readers.demo, query, last(7 * DAY_MS));
      const inGap = rows.filter(query.panel.type === 'timeseries' ? isInside : ({ time }) => +time === +gap.started_at);
      expect(new Set(inGap.map((row) => Object.values(row)[2])), query.panel.title).toEqual(new Set([null]));
      expect(query.panel.fieldConfig.defaults.custom.spanNulls).toBe(false);
    }
  });

  test('every panel has an id of its own, a description, and the chosen data source', () => {
    expect(new Set(dashboard.panels.map(({ id }) => id)).size).toBe(dashboard.panels.length);
    for (const panel of dashboard.panels)
      expect(panel).toMatchObject({ description: expect.stringMatching(/^.+\.$/), datasource: { uid: '$datasource' } });
  });
});

test('a link keeps the time and the data source, and takes filters along only between Prices and Stock', () => {
  const dashboards = Object.values(DASHBOARD_FILES).map((text) => JSON.parse(text));
  const withFilters = [];
  for (const { uid, links } of dashboards) {
    const others = dashboards.map((each) => each.uid).filter((each) => each !== uid);
    expect(links.map(({ url }) => url?.split('?')[0])).toEqual(others.map((each) => `/d/${each}`));
    for (const { url, keepTime, includeVars } of links) {
      expect(keepTime).toBe(true);
      if (includeVars) withFilters.push([uid, url]);
      else expect(url).toMatch(/\?\$\{datasource:queryparam}$/);
    }
  }
  expect(withFilters).toEqual([
    ['gpuledger-prices', '/d/gpuledger-stock'],
    ['gpuledger-stock', '/d/gpuledger-prices'],
  ]);
});
