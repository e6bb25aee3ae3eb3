import { expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';
import { PollClient } from '../../src/http/client.ts';
import { DAY_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { ec2Error, simulateEc2 } from '../support/ec2.ts';
import { freshLedger } from '../support/ledger.ts';
import { sourcePoller } from '../support/provider.ts';

const SECRETS = { 'the-id-of-the-key': 'the-secret-of-the-key' };
const VARIABLES = {
  AWS_ACCESS_KEY_ID: 'the-id-of-the-key',
  AWS_SECRET_ACCESS_KEY: 'the-secret-of-the-key',
  AWS_EC2_METADATA_DISABLED: 'true',
};
const HISTORY = { feeds: ['spot-history'], regions: ['us-east-1'] };

function sourceAt({ url }, settings, variables = VARIABLES) {
  const aws = { type: 'aws', base_url: url, requests_per_second: 5000, ...settings };
  return buildSettings({ sources: { aws } }, 'the test', variables).sources[0];
}

async function collect(source, read, { known = [], ...window } = {}) {
  const http = new PollClient(source.endpoint, new AbortController().signal, 60_000);
  const yielded = [];
  for await (const each of read({ http, lastKnown: async () => known, ...window })) yielded.push(each);
  return yielded;
}

const readFirst = (source, context) => collect(source, source.feeds[0].read, context);
const bandOf = (offer) => JSON.parse(offer.terms.details).interruptions;

function spotFile(...regions) {
  const sizes = [{ size: 'p5.48xlarge', valueColumns: [{ name: 'linux', prices: { USD: '20' } }] }];
  return { config: { rate: 'perhr', regions: regions.map((region) => ({ region, instanceTypes: [{ sizes }] })) } };
}

const ADVISOR = {
  ranges: [{ index: 0, label: '<5%' }],
  spot_advisor: { 'us-east-1': { Linux: { 'p5.48xlarge': { r: 0 } } } },
};

test('the public feeds send no credentials, and do not look at those that are set', async () => {
  const ec2 = await simulateEc2(SECRETS);
  ec2.files['/spot.json'] = spotFile('us-east-1');
  const source = sourceAt(ec2, {}, { ...VARIABLES, AWS_SECRET_ACCESS_KEY: 'not a key' });
  expect(source.feeds.map(({ name }) => name)).toEqual(['list', 'spot']);
  expect(await collect(source, source.feeds[1].read)).toHaveLength(1);
  expect(ec2.downloads.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

test('each region has its spot prices from one feed, and the feeds share one download of the bands', async () => {
  const ec2 = await simulateEc2(SECRETS);
  ec2.files = { '/spot.json': spotFile('us-east-1', 'eu-south-2'), '/spot-advisor-data.json': ADVISOR };
  const source = sourceAt(ec2, { feeds: ['spot', 'spot-history'] });
  const offers = (await Promise.all(source.feeds.map(({ read }) => collect(source, read)))).flat();
  const inRegion = (code) => offers.filter(({ region }) => region === code);
  expect(inRegion('us-east-1').map((offer) => [offer.data_center, bandOf(offer)])).toEqual([['az1', '<5%']]);
  expect(inRegion('eu-south-2').map((offer) => offer.data_center)).toEqual([null]);
  expect(new Set(ec2.requests.map(({ region }) => region)).size).toBe(17);
  expect(ec2.downloads.map(({ path }) => path).sort()).toEqual(['/spot-advisor-data.json', '/spot.json']);

  const namesOf = (settings) => sourceAt(ec2, settings).feeds.map(({ name }) => name);
  const regions = ['us-west-2', 'us-west-2-lax-1'];
  expect(namesOf({ feeds: ['spot', 'spot-history'], regions: 'US-West-2' })).toEqual(['spot-history-us-west-2']);
  expect(namesOf({ feeds: ['spot', 'spot-history'], regions })).toEqual(['spot', 'spot-history-us-west-2']);
  expect(() => namesOf({ feeds: ['spot-history'], regions })).toThrow('cannot read us-west-2-lax-1');
  expect(() => namesOf({ regions: ['example.com/us-east-1'] })).toThrow('must be the code of a region');
});

test('the list of offers has the band of each spot price that has one', async () => {
  const ec2 = await simulateEc2(SECRETS);
  ec2.files = { '/spot.json': spotFile('us-east-1', 'eu-south-2'), '/spot-advisor-data.json': ADVISOR };
  const ledger = await freshLedger();
  await sourcePoller(ledger, sourceAt(ec2, { feeds: ['spot'] }))();
  expect(await ledger.column('select interruptions from cheapest_offers(now()) order by region')).toEqual([
    null,
    '<5%',
  ]);
});

test('an offer keeps its band while the bands cannot be read, and is not delisted while its region is missing', async () => {
  const ec2 = await simulateEc2(SECRETS);
  ec2.files = { '/spot.json': spotFile('us-east-1', 'eu-south-2'), '/spot-advisor-data.json': ADVISOR };
  const known = await readFirst(sourceAt(ec2, { feeds: ['spot'] }));
  ec2.files = { '/spot.json': spotFile('us-east-1') };
  const [offer, ...rest] = await readFirst(sourceAt(ec2, { feeds: ['spot'] }), { known });
  expect(bandOf(offer)).toBe('<5%');
  expect(rest).toEqual([{ id: 'p5.48xlarge', kind: 'rejected', reason: '/spot.json has no region eu-south-2.' }]);
});

test('a request that EC2 throttles, or whose keys have expired, is signed and sent again', async () => {
  const ec2 = await simulateEc2(SECRETS);
  ec2.refusals = [ec2Error(503, 'RequestLimitExceeded'), ec2Error(400, 'RequestExpired')];
  const source = sourceAt(ec2, HISTORY, { ...VARIABLES, AWS_SESSION_TOKEN: 'the-token' });
  expect(await readFirst(source)).toMatchObject([{ price_per_hour: 16 }]);
  expect(ec2.requests).toEqual(Array(3).fill({ id: 'the-id-of-the-key', region: 'us-east-1', token: 'the-token' }));
});

test('a refusal says what the credentials need, and repeats no part of them', async () => {
  const source = sourceAt(await simulateEc2({}), HISTORY, { ...VARIABLES, AWS_SESSION_TOKEN: 'the-token' });
  const error = await readFirst(source).catch((thrown) => thrown);
  expect(error).toMatchObject({ kind: 'auth', message: expect.stringContaining('ec2:DescribeSpotPriceHistory') });
  expect(error.message).toContain('Credential=[key]');
  expect(error.message).not.toMatch(/the-(id|secret|token)/);
});

test('half a key stops start-up', async () => {
  const variables = { ...VARIABLES, AWS_SECRET_ACCESS_KEY: undefined };
  expect(() => sourceAt({ url: 'http://127.0.0.1:1' }, HISTORY, variables)).toThrow('Set both');
});

test('the past starts with the prices in force, and follows each change within a quarter of an hour', async () => {
  const start = Date.now() - DAY_MS;
  const minute = (count) => new Date(start + count * MINUTE_MS);
  const change = (at, zone, price) => ({ at: minute(at), zone, price });
  const changes = [
    change(-500, 'az1', 9),
    change(-90, 'az1', 10),
    change(40, 'az2', 20),
    change(41, 'az1', 11),
    change(50, 'az1', 12),
    change(90, 'az2', 21),
    change(95, 'az2', 22),
  ];
  const source = sourceAt(await simulateEc2(SECRETS, changes), HISTORY);
  async function slice(since, until) {
    const snapshots = await collect(source, source.feeds[0].past.read, { since: minute(since), until: minute(until) });
    for (const { at, staleAfterMs } of snapshots) expect(+at + staleAfterMs).toBe(+minute(until));
    return snapshots.map(({ at, items }) => [(at - start) / MINUTE_MS, ...items.map((item) => item.price_per_hour)]);
  }
  expect(await slice(0, 100)).toEqual([
    [0, 10],
    [40, 10, 20],
    [55, 12, 20],
    [90, 12, 21],
  ]);
  expect(await slice(100, 200)).toEqual([[100, 12, 22]]);
  expect(await slice(-505, -400)).toEqual([[-500, 9]]);
  expect(await slice(-700, -600)).toEqual([]);
});

test('the past reaches no further back than AWS keeps it', async () => {
  const ec2 = await simulateEc2(SECRETS);
  const source = sourceAt(ec2, { ...HISTORY, backfill: '365d' });
  const { reachMs, read } = source.feeds[0].past;
  const daysAgo = (days) => new Date(Date.now() - days * DAY_MS);
  expect(reachMs).toBe(90 * DAY_MS);
  expect(await collect(source, read, { since: daysAgo(98), until: daysAgo(91) })).toEqual([]);
  expect(ec2.requests).toEqual([]);
});
