import { expect, test } from 'vitest';
import { renderData } from '../../src/questions/formats.ts';
import { shellOn } from '../support/cli.ts';
import { importText } from '../support/import.ts';
import { freshLedger } from '../support/ledger.ts';

const hoursAgo = (hours) => new Date(Math.floor(Date.now() / 1000 - hours * 3600) * 1000).toJSON();
const [first, second, third, fourth] = [9, 8, 2, 1].map(hoursAgo);

const OFFERS = `time,provider,cloud_id,gpu,gpu_count,region,market,in_stock,price_per_hour,currency,interconnect_type,details
${[first, second, third, fourth]
  .flatMap((time, index) => [
    `${time},=acme,-a,H100 SXM,8,@home,on_demand,${index !== 1},${16 + index},EUR,infiniband,"{""tier"": ""a;b""}"`,
    `${time},=acme,-a,H100 SXM,8,@home,on_demand,true,15,EUR,ethernet,`,
    `${time},+other,,A100 80GB,1/7,,spot,unknown,0.25,USD,,`,
    `${time},+other,unpriced,L4,1,,on_demand,true,n/a,USD,,`,
    ...(index === 2 ? [`${time},+other,cpu,,0,,on_demand,true,0.1,USD,,`] : []),
  ])
  .join('\n')}`;

const REPLICAS = `time,cluster,replicas_wanted,replica_id,state,gpu,gpu_count,status_reason
${first},-chat,2,a,up,H100,8,
${first},-chat,2,b,up,L4,1,
${second},-chat,2,a,up,H100,8,
${third},-chat,2,a,down,H100,8,=oops
${third},-chat,2,b,up,L4,1,
${fourth},-chat,2,a,up,H100,8,
${fourth},-chat,2,b,down,L4,1,@fan`;

async function originalLedger() {
  const ledger = await freshLedger();
  await importText(ledger, 'offers', OFFERS, { source: 'original', staleAfterMs: 7_200_000 });
  await importText(ledger, 'replicas', REPLICAS, { source: 'original', staleAfterMs: 7_200_000 });
  return ledger;
}

const OFFER_COLUMNS = 'provider, cloud_id, gpu, gpu_count, region, market, in_stock, price_per_hour, currency';
const REPLICA_COLUMNS = 'cluster, replica_id, state, gpu, gpu_count, status_reason';
const WINDOW = `'${first}', '${fourth}'`;

/** Imports what a command prints, and expects the copy to answer a query as the original does. */
async function expectSame(ledger, kind, command, columns, from) {
  const source = `copy-${Math.random()}`;
  const { stdout } = await shellOn(ledger).succeed(...command, '--format', 'csv');
  await importText(ledger, kind, stdout, { source });
  const answer = (name) =>
    ledger.rows(`select ${columns} from ${from} as row where source = '${name}' order by ${columns}`);
  const expected = await answer('original');
  expect(expected).not.toEqual([]);
  expect(await answer(source)).toEqual(expected);
}
const view = (name) => ['sql', `select * from ${name} where source = 'original'`];

test('the histories import again with their gaps, and with the cells that are guarded against spreadsheets', async () => {
  const ledger = await originalLedger();
  await expectSame(
    ledger,
    'offers',
    view('offer_history'),
    `${OFFER_COLUMNS}, interconnect_type, details, valid_from`,
    'offer_history',
  );
  await expectSame(ledger, 'replicas', view('replica_history'), `${REPLICA_COLUMNS}, valid_from`, 'replica_history');
});

test('what there is now imports again, as of the time at which it was saved', async () => {
  const ledger = await originalLedger();
  await expectSame(ledger, 'offers', view('offers_now'), `${OFFER_COLUMNS}, details`, 'offers_now');
  await expectSame(ledger, 'offers', ['offers', '--sources', 'original'], OFFER_COLUMNS, 'offers_now');
  await expectSame(ledger, 'replicas', view('replicas_now'), REPLICA_COLUMNS, 'replicas_now');
  await expectSame(ledger, 'replicas', ['clusters', '--sources', 'original'], REPLICA_COLUMNS, 'replicas_now');
});

test('the states of replicas import again with their hours', async () => {
  const ledger = await originalLedger();
  await expectSame(
    ledger,
    'replicas',
    view(`replica_states(${WINDOW})`),
    'up_hours, down_hours, outages',
    `reliability(${WINDOW})`,
  );
});

test('events import as a log, in which a delisting ends its offer', async () => {
  const ledger = await originalLedger();
  const events = await ledger.rows(
    "select * from offer_events where source = 'original' and event <> 'price_changed' order by time",
  );
  await importText(ledger, 'offers', renderData(events, 'csv'), { source: 'events' });
  expect(
    await ledger.rows("select valid_from, valid_to from offer_history where source = 'events' and cloud_id = 'cpu'"),
  ).toEqual([{ valid_from: new Date(third), valid_to: new Date(fourth) }]);
});
