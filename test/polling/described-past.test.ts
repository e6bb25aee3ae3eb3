import { expect, test } from 'vitest';
import { DescribedPasts } from '../../src/polling/described-past.ts';
import { hour } from '../support/claims.ts';
import { asHour, machine, node, sourceOf, tableOf } from '../support/describes.ts';
import { freshLedger } from '../support/ledger.ts';
import { captureLog } from '../support/provider.ts';

const HOUR = { staleAfterMs: 3_600_000 };
const down = (name) => node(name, { verdict: 'down', status_reason: 'GPU lost: 7 of 8' });

async function described() {
  const ledger = await freshLedger();
  const eks = await sourceOf(ledger, 'eks');
  const dcgm = await sourceOf(ledger, 'dcgm', { describes: 'eks' });
  const { lines, log } = captureLog();
  const sources = [
    { name: 'eks', feeds: [] },
    { name: 'dcgm', feeds: [], describes: 'eks' },
  ];
  const give = () =>
    new DescribedPasts(sources).give({ db: ledger.db, aside: ledger.db, log, signal: new AbortController().signal });
  const states = () =>
    tableOf(
      ledger,
      `select replica_id, state, ${asHour('started_at')}, ${asHour('ended_at')} from replica_states($1, $2) order by 1, 3`,
      hour(0),
      hour(20),
    );
  return { ledger, eks, dcgm, lines, give, states };
}

test("a host's past becomes its node's, an outage goes on through the seam, and from then on the polls count", async () => {
  const { ledger, eks, dcgm, lines, give, states } = await described();
  await dcgm(0, [node('A.example.com'), node('b'), down('stray')]);
  await dcgm(2, [down('A.example.com'), node('b')]);
  await dcgm(3, [node('A.example.com'), node('b')]);
  await dcgm(8, [node('A.example.com'), down('b')]);
  await dcgm(12, [down('A.example.com'), down('b')]);
  await eks(10, [node('a'), node('b', { verdict: 'down', status_reason: 'NotReady' }), node('new')]);
  await eks(11, [node('a'), node('b'), node('new')]);
  await give();

  expect(
    await tableOf(ledger, `select source, replica_id, ${asHour('started_at')}, ${asHour('ended_at')} from outages`),
  ).toEqual([
    ['eks', 'a', 2, 3],
    ['eks', 'b', 8, 11],
  ]);
  expect(
    await tableOf(ledger, 'select name, up_hours, down_hours from reliability($1, $2)', hour(0), hour(20)),
  ).toEqual([['eks', 19 + 17 + 10, 4]]);
  expect(lines.map(({ msg }) => msg)).toEqual([
    expect.stringContaining('the past of 2 nodes from 2026-11-01 00:00 UTC'),
    expect.stringMatching(/match no node .*: stray\.$/),
  ]);

  const once = await states();
  await give();
  expect([await states(), lines.length]).toEqual([once, 2]);
});

test('time that the hosts did not know is a gap, and a host that left was not rented', async () => {
  const { ledger, eks, dcgm, give, states } = await described();
  await dcgm(0, [node('a')], HOUR);
  await dcgm(3, [node('a')]);
  await dcgm(5, []);
  await dcgm(7, [node('a')]);
  await eks(10, [node('a')]);
  await give();

  expect(await states()).toEqual([
    ['a', 'up', 0, 1],
    ['a', 'up', 3, 5],
    ['a', 'up', 7, 10],
    ['a', 'up', 10, 20],
  ]);
  expect(
    await tableOf(ledger, 'select rented_hours, unobserved_hours from claim($1, $2, 1)', hour(0), hour(20)),
  ).toEqual([[18, 2]]);
});

test("a machine gives no past, but its price reaches the node's", async () => {
  const { ledger, eks, dcgm, give } = await described();
  await (await sourceOf(ledger, 'lambda', { describes: 'eks' }))(0, [machine('i-1', 'other-name', 20)]);
  await dcgm(4, [node('a')]);
  await eks(10, [node('a', { details: { provider_id: 'lambda://i-1' }, node_id: 'uuid', created_at: hour(6) })]);
  await give();

  const history = `select replica_id, node_id, ${asHour('valid_from')}, price_per_hour from replica_history order by 1, 3`;
  expect(await tableOf(ledger, history)).toEqual([
    ['a', null, 4, null],
    ['a', null, 5.75, 20],
    ['a', 'uuid', 6, 20],
    ['a', 'uuid', 10, 20],
    ['i-1', 'i-1', 0, 20],
  ]);
});

test('first polls that are a moment apart make no past', async () => {
  const { ledger, eks, dcgm, lines, give } = await described();
  await dcgm(0, [node('a')]);
  await eks(0.01, [node('a')]);
  await give();
  expect([await ledger.count('replica_history'), lines]).toEqual([1, []]);
});
