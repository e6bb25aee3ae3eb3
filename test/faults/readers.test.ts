/** Readers of a long answer that stop reading, or whose answer fails halfway. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { expect, test } from 'vitest';
import { HOUR_MS } from '../../src/model/duration.ts';
import { cluster, replica } from '../support/items.ts';
import { feedOf, freshLedger } from '../support/ledger.ts';
import { siteOf } from '../support/site.ts';
import { range } from '../support/ticks.ts';

const PATH = '/api/v1/clusters/test/c1';
const OUTAGES = 12_000;
const GZIP = { 'accept-encoding': 'gzip' };

/** The answer is of about 30 MB, and is more than the system's buffers take even when it is compressed. */
async function largeSite() {
  const ledger = await freshLedger();
  const feed = await feedOf(ledger, 'clusters');
  const recorder = await feed.open();
  const down = (id) => replica(id, 'down', { status_reason: randomBytes(750).toString('base64') });
  for (const hour of range(0, 60)) {
    const replicas = range(0, 400).map((index) => (hour % 2 ? replica(`r${index}`) : down(`r${index}`)));
    recorder.add(feed.snapshot(Date.now() - (60 - hour) * HOUR_MS, [cluster(replicas)]));
  }
  await recorder.save();
  const site = siteOf(ledger);
  const port = await site.port;
  async function startReading(headers) {
    // A connection that is reset is an error of the request too.
    const request = get({ host: '127.0.0.1', port, path: PATH, headers }).on('error', () => {});
    const [response] = await once(request, 'response');
    return response;
  }
  return { ledger, site, port, startReading };
}

const CURSORS =
  "pg_stat_activity where datname = current_database() and state <> 'idle' and pid <> pg_backend_pid() and backend_type = 'client backend'";

/** Several queries may run as an answer begins. Only the cursor that waits for a stalled reader stays as it is for long. */
const STALLED_CURSORS = `${CURSORS} and wait_event = 'ClientRead' and state_change < now() - interval '3 seconds'`;

/** Reads the rest, and says whether the answer arrived whole. */
const isWhole = (response) =>
  new Promise((resolve) =>
    response
      .on('error', () => {})
      .on('close', () => resolve(response.complete))
      .resume(),
  );

test('readers that stop reading hold up no page, and are dropped so that others get their turn', async () => {
  const { site, startReading } = await largeSite();
  const stalled = [await startReading(), await startReading(GZIP)];
  expect(await site.text('/clusters/test/c1?all=outages')).toContain('5,000 of 12,000 outages are shown');

  // The two turns come free only when the readers that hold them have been dropped.
  const next = [await startReading(), await startReading()];
  expect(await Promise.all(stalled.map(isWhole))).toEqual([false, false]);
  for (const response of next) response.destroy();
  expect((await site.json('/clusters/test/c1')).outages).toHaveLength(OUTAGES);
  expect(site.errors).toEqual([]);
});

test('a compressed answer is read from Postgres no faster than its reader takes it', async () => {
  const { ledger, site, startReading } = await largeSite();
  const response = await startReading(GZIP);
  expect(response.headers['content-encoding']).toBe('gzip');
  await expect.poll(() => ledger.count(STALLED_CURSORS)).toBe(1);
  expect(JSON.parse(await text(response.pipe(createGunzip()))).outages).toHaveLength(OUTAGES);
  expect(site.errors).toEqual([]);
});

test("a cluster's JSON begins before its history has been read", async () => {
  const { ledger, startReading } = await largeSite();
  const body = await ledger.db.$client.begin(async (transaction) => {
    await transaction`lock table gpuledger_private.disk_peaks`;
    const unzipped = (await startReading(GZIP)).pipe(createGunzip());
    await once(unzipped, 'readable');
    return unzipped;
  });
  expect(JSON.parse(await text(body)).outages).toHaveLength(OUTAGES);
});

test('an answer that nobody takes gives back its turn and its connection', async () => {
  const { ledger, site, port } = await largeSite();
  for (const _ of range(0, 3)) expect((await site.request(PATH, { method: 'HEAD' })).status).toBe(200);

  const socket = connect(port, '127.0.0.1');
  socket.write(`GET ${PATH} HTTP/1.1\r\nHost: localhost\r\n\r\n`.repeat(5));
  await once(socket, 'data');
  socket.destroy();

  await expect.poll(() => ledger.count(CURSORS)).toBe(0);
  expect((await site.json('/clusters/test/c1')).outages).toHaveLength(OUTAGES);
  expect(site.errors).toEqual([]);
});

test('an answer that fails halfway is broken off and logged, and never passes for whole', async () => {
  const { ledger, site, startReading } = await largeSite();
  const response = await startReading();
  await expect.poll(() => ledger.column(`select pg_terminate_backend(pid) from ${STALLED_CURSORS}`)).toEqual([true]);
  expect(await isWhole(response)).toBe(false);
  expect(site.errors).toEqual([expect.stringContaining(`${PATH} failed`)]);
  expect((await site.json('/clusters/test/c1')).outages).toHaveLength(OUTAGES);
});

test('a failure halfway resets the connection, as a proxy that speaks HTTP/1.0 would take its closing for the end', async () => {
  const { ledger, port } = await largeSite();
  await ledger.db.$client.begin(async (transaction) => {
    await transaction`lock table gpuledger_private.disk_peaks`;
    const socket = connect(port, '127.0.0.1');
    socket.write(`GET ${PATH} HTTP/1.0\r\nHost: localhost\r\n\r\n`);
    await once(socket, 'data');
    const ending = finished(socket.resume()).catch((error) => error.code);
    await expect
      .poll(() => ledger.column(`select pg_terminate_backend(pid) from ${CURSORS} and wait_event_type = 'Lock'`))
      .toEqual([true]);
    expect(await ending).toBe('ECONNRESET');
  });
});
