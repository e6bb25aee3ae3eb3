import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { shellOn } from '../support/cli.ts';
import { freshLedger } from '../support/ledger.ts';
import { poller, serveHttp } from '../support/provider.ts';
import { receiver } from '../support/receiver.ts';
import { amdGpu, nvidiaGpu, SERVERS, startServer } from './prometheus-rig.ts';

/** The samples fall on whole minutes, and their last is a little ahead, so that a slow test still finds one. */
function clock() {
  const endMs = Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;
  const ago = (minutes) => endMs - minutes * MINUTE_MS;
  const during = (from, until) => (timeMs) => timeMs >= ago(from) && timeMs < ago(until);
  const minutesAgo = (time) => (endMs - time) / MINUTE_MS;
  return { ago, during, minutesAgo, untilMs: ago(-5) };
}
const not = (isTrue) => (timeMs) => !isTrue(timeMs);

/** The past has a step of five minutes, and a server finds a sample for up to five more. */
const about = (minutes) => expect.toSatisfy((found) => found <= minutes && found >= minutes - 10);

async function hostsIn(ledger) {
  const rows = await ledger.rows('select * from replicas_now');
  const describeHost = (row) => [row.status_reason ?? row.state, row.gpu_count, row.gpus_busy];
  return Object.fromEntries(rows.map((row) => [row.replica_id, describeHost(row)]));
}

describe.each(SERVERS)('%s', (program) => {
  test('each GPU counts once, whatever its series are', async () => {
    const server = await startServer(program);
    const { ago, during, untilMs } = clock();
    const [before, after] = [during(60, 3), during(3, -5)];
    const slice = (gpu, id, active) =>
      nvidiaGpu('sliced', gpu, { labels: { GPU_I_ID: id }, DEV_GPU_UTIL: undefined, PROF_GR_ENGINE_ACTIVE: active });
    const partition = (card, id) =>
      amdGpu('partitioned', 2 * card + id, {
        labels: { serial_number: `card-${card}`, gpu_partition_id: id },
        gpu_gfx_activity: id === 0 ? 50 * card : 0,
      });
    const series = [
      nvidiaGpu('plain', 0, { DEV_GPU_UTIL: 5 }),
      nvidiaGpu('plain', 1, { DEV_GPU_UTIL: 4, PROF_GR_ENGINE_ACTIVE: 0.9 }),
      nvidiaGpu('upgraded', 0, { isThere: before }),
      nvidiaGpu('upgraded', 0, { isThere: after, labels: { Hostname: undefined, hostname: 'upgraded' } }),
      nvidiaGpu('jobs', 0, { isThere: before, labels: { exported_pod: 'first' } }),
      nvidiaGpu('jobs', 0, { isThere: after, labels: { exported_pod: 'second' } }),
      nvidiaGpu('replaced', 0, { isThere: before }),
      nvidiaGpu('replaced', 0, { isThere: after, labels: { UUID: 'GPU-new' } }),
      nvidiaGpu('scraped-twice', 0, { labels: { replica: 'a' } }),
      nvidiaGpu('scraped-twice', 0, { labels: { replica: 'b' } }),
      [slice(0, 1, 0), slice(0, 2, 0.5), slice(1, 1, 0), slice(1, 2, 0.01)],
      nvidiaGpu('half-known', 0),
      nvidiaGpu('half-known', 1, { DEV_GPU_UTIL: 9.2e18 }),
      nvidiaGpu('remap', 0),
      nvidiaGpu('remap', 1, { DEV_ROW_REMAP_FAILURE: 1 }),
      nvidiaGpu('other-machine', 0, { isThere: during(60, 20), labels: { modelName: 'Tesla T4' } }),
      nvidiaGpu('other-machine', 1, { isThere: during(60, 20), labels: { modelName: 'Tesla T4' } }),
      nvidiaGpu('other-machine', 0, { isThere: during(20, -5), labels: { UUID: 'GPU-other' } }),
      [partition(0, 0), partition(0, 1), partition(1, 0), partition(1, 1)],
      amdGpu('amd', 0, { prefix: 'amd_' }),
      amdGpu('amd', 1, { prefix: 'amd_', gpu_health: 0, gpu_gfx_activity: 0 }),
    ];
    await server.write(series.flat(2), ago(60), untilMs);

    const ledger = await freshLedger();
    await shellOn(ledger, { sources: { dcgm: { ...server.source, backfill: '2h' } } }).succeed('poll');
    expect(await hostsIn(ledger)).toEqual({
      plain: ['up', 2, 1],
      upgraded: ['up', 1, 1],
      jobs: ['up', 1, 1],
      replaced: ['up', 1, 1],
      'scraped-twice': ['up', 1, 1],
      sliced: ['up', 2, 1],
      'half-known': ['up', 2, null],
      remap: ['Row remap failed: GPU 1 (GPU-remap-1)', 2, 2],
      'other-machine': ['up', 1, 1],
      partitioned: ['up', 2, 1],
      amd: ['GPU is unhealthy: GPU 1 (69221)', 2, 1],
    });
    expect(await ledger.column('select replica_id from outages order by 1')).toEqual(['amd', 'remap']);
    expect(await ledger.column('select distinct gpu from replicas_now order by 1')).toEqual([
      'H100 80GB SXM',
      expect.stringContaining('MI300X'),
    ]);
  });

  test('three days of the past go on into the polls, with no second outage or error at the seam', async () => {
    const server = await startServer(program);
    const { ago, during, minutesAgo, untilMs } = clock();
    const start = (3 * DAY_MS) / MINUTE_MS;
    const code = (value, isShown) => (timeMs) => (isShown(timeMs) ? value : 0);
    const hiddenByAnother = (timeMs) => (timeMs < ago(602) ? 0 : timeMs < ago(601) ? 62 : 45);
    const series = [
      nvidiaGpu('lost-early', 0),
      nvidiaGpu('lost-early', 1, { isThere: during(start, start - 20) }),
      nvidiaGpu('mended', 0, { DEV_XID_ERRORS: code(79, during(2000, -5)) }),
      nvidiaGpu('mended', 1, { isThere: not(during(2000, 1000)) }),
      nvidiaGpu('gone', 0, { isThere: during(start, 3000), DEV_XID_ERRORS: 31 }),
      nvidiaGpu('silent', 0, { isThere: during(start, 120), DEV_GPU_UTIL: 0 }),
      nvidiaGpu('codes', 0, { DEV_XID_ERRORS: hiddenByAnother }),
      nvidiaGpu('codes', 1, {
        DEV_XID_ERRORS: code(13, (timeMs) => during(500, 400)(timeMs) || during(300, 200)(timeMs)),
      }),
    ];
    await server.write(series.flat(), ago(start), untilMs);

    const ledger = await freshLedger();
    const user = shellOn(ledger, { sources: { dcgm: { ...server.source, backfill: '5d' } } });
    await user.succeed('poll');
    await user.succeed('poll');
    expect(await hostsIn(ledger)).toEqual({
      'lost-early': ['GPUs are missing: 1 of 2 shown', 2, 1],
      mended: ['up', 2, 2],
      silent: ['unknown', 1, null],
      codes: ['up', 2, 2],
    });
    const outages = await ledger.rows('select * from outages');
    expect(
      outages.map((row) => [row.replica_id, minutesAgo(row.started_at), row.ended_as, row.unknown_seconds]),
    ).toEqual([
      ['lost-early', about(start - 20), null, 0],
      ['mended', about(2000), 'recovered', 0],
    ]);
    const gone = await ledger.rows("select * from replica_history where replica_id = 'gone' order by valid_from");
    expect(gone.map(({ state, valid_to }) => [state, minutesAgo(valid_to)])).toEqual([
      ['up', about(3000)],
      ['unknown', about(3000 - DAY_MS / MINUTE_MS)],
    ]);
    const errors = await ledger.rows('select * from gpu_errors order by replica_id, gpu_index, code desc, seen_at');
    expect(errors.map((row) => [row.replica_id, row.code, minutesAgo(row.seen_at), row.is_age_known])).toEqual([
      ['codes', 62, about(602), true],
      ['codes', 45, about(601), true],
      ['codes', 13, about(500), true],
      ['codes', 13, about(300), true],
      ['gone', 31, about(start), false],
      ['mended', 79, about(2000), true],
    ]);
    expect(await ledger.count('feed_gaps')).toBe(0);
  });

  test('use is the mean since the last poll, and a selector and a label choose the hosts', async () => {
    const server = await startServer(program);
    const { ago, untilMs } = clock();
    const everyOtherMinute = (timeMs) => 100 * ((timeMs / MINUTE_MS) % 2);
    const series = [
      nvidiaGpu('pod-1', 0, { labels: { cluster: 'train', node: 'a"} or up{' }, DEV_GPU_UTIL: everyOtherMinute }),
      nvidiaGpu('pod-2', 0, { labels: { cluster: 'serve', node: 'b' } }),
    ];
    await server.write(series.flat(), ago(60), untilMs);

    const ledger = await freshLedger();
    const settings = { ...server.source, interval: '20m', host_label: 'node', backfill: '1h' };
    expect(await poller(ledger, { ...settings, selector: 'cluster="train"' })()).toMatchObject({ outcome: 'ok' });
    expect(await hostsIn(ledger)).toEqual({ 'a"} or up{': ['up', 1, expect.closeTo(0.5, 1)] });

    const failure = (more) => poller(ledger, { ...settings, ...more }, 'other')();
    expect(await failure({ selector: 'cluster="trian"' })).toMatchObject({
      outcome: 'failed',
      error: expect.stringContaining('Check selector'),
    });
    expect((await failure({ host_label: 'nod' })).error).toContain('Set host_label');
  });

  test('a past that is more than the server gives at once is read in smaller parts', async () => {
    const flags = [program === 'prometheus' ? '--query.max-samples=400' : '-search.maxPointsPerTimeseries=20'];
    const server = await startServer(program, { flags });
    const { ago, during, minutesAgo, untilMs } = clock();
    const hosts = [...'abcd'].flatMap((host) => nvidiaGpu(host, 0));
    await server.write([...hosts, ...nvidiaGpu('a', 1, { isThere: not(during(300, 200)) })], ago(720), untilMs);

    const ledger = await freshLedger();
    await shellOn(ledger, { sources: { dcgm: { ...server.source, backfill: '12h' } } }).succeed('poll');
    expect((await ledger.column('select started_at from outages')).map(minutesAgo)).toEqual([about(300)]);
    expect(await ledger.count('polls')).toBeGreaterThanOrEqual((12 * HOUR_MS) / (5 * MINUTE_MS) - 1);
  });

  test('a running worker follows an exporter that is really scraped, and tells of its Xid once', async () => {
    const gpus = { 0: { code: 31 }, 1: { code: 0 } };
    const linesOf = ([index, { code, pod = '' }]) => {
      const labels = `gpu="${index}",UUID="GPU-${index}",modelName="Tesla T4",hostname="a",pod="${pod}"`;
      const xid = code ? `DCGM_FI_DEV_XID_ERRORS{${labels},err_code="${code}"} ${code}\n` : '';
      return `DCGM_FI_DEV_GPU_UTIL{${labels}} ${pod ? 100 : 0}\n${xid}`;
    };
    const exporter = await serveHttp(() => ({
      headers: { 'content-type': 'text/plain' },
      body: Object.entries(gpus).map(linesOf).join(''),
    }));
    const flags = program === 'victoria-metrics' ? ['-search.latencyOffset=1s'] : [];
    const server = await startServer(program, { exporter, flags });
    const [ledger, inbox] = [await freshLedger(), await receiver()];
    const settings = {
      sources: { dcgm: { ...server.source, interval: '1s', delay: '4s', backfill: '0s' } },
      channels: { hook: { type: 'webhook', url_env: 'HOOK_URL' } },
      alerts: { broken: { when: 'gpu_error', gather: '0s', notify: ['hook'] } },
    };
    const user = shellOn(ledger, settings, { HOOK_URL: inbox.url });
    const worker = user.start('run');
    async function hosts() {
      await server.flush();
      return hostsIn(ledger);
    }
    await expect.poll(hosts).toEqual({ a: ['up', 2, 0] });

    gpus[0].pod = 'training';
    await expect.poll(hosts).toEqual({ a: ['up', 2, 1] });
    gpus[1].code = 79;
    await expect.poll(() => inbox.taken.map(({ title }) => title)).toEqual(['GPU error: dcgm/dcgm/a']);
    delete gpus[1];
    await expect.poll(hosts).toEqual({ a: ['GPUs are missing: 1 of 2 shown', 2, 1] });

    await worker.stop();
    gpus[1] = { code: 79 };
    user.start('run');
    await expect.poll(hosts).toEqual({ a: ['up', 2, 1] });
    expect(await ledger.column('select code from gpu_errors')).toEqual([31, 79]);
    expect(await ledger.column('select ended_as from outages')).toEqual(['recovered']);
    expect(inbox.taken).toHaveLength(1);
  });
});

test('a server that asks for a password gets it, and a wrong one is a failure of auth', async () => {
  const headers = { authorization: `Basic ${btoa('1234:s3cret-password')}` };
  const flags = ['-httpAuth.username=1234', '-httpAuth.password=s3cret-password'];
  const server = await startServer('victoria-metrics', { flags, headers });
  const user = shellOn(await freshLedger(), { sources: { dcgm: { ...server.source, auth_user: 1234 } } });
  async function complaintWith(password) {
    user.env.PROMETHEUS_API_KEY = password;
    return (await user.run('poll', '--dry-run')).stderr;
  }
  expect(await complaintWith('s3cret-password')).toContain('Prometheus has no GPU');
  expect(await complaintWith('wrong')).toContain('answered 401');
  expect(await complaintWith('')).toContain('has no API key');
});
