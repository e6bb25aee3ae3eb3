/** A real Prometheus or VictoriaMetrics on loopback, and the series of made-up GPUs. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { findOnPath } from '../../src/database/private/programs.ts';
import { MINUTE_MS } from '../../src/model/duration.ts';
import { remoteWrite } from '../support/remote-write.ts';
import { freePort } from '../support/servers.ts';

/** Both serve their API under a path, as servers behind a proxy do. */
const PREFIX = '/behind/proxy';
const SAMPLES_PER_WRITE = 50;

const ARGUMENTS = {
  prometheus: (address) => [
    `--web.listen-address=${address}`,
    `--web.route-prefix=${PREFIX}`,
    '--web.enable-remote-write-receiver',
    '--config.file=scrapes.json',
    '--storage.tsdb.path=data',
    '--storage.tsdb.retention.time=35d',
  ],
  'victoria-metrics': (address) => [
    `-httpListenAddr=${address}`,
    `-http.pathPrefix=${PREFIX}`,
    '-promscrape.config=scrapes.json',
    '-storageDataPath=data',
  ],
};

export const SERVERS = Object.keys(ARGUMENTS);

function temporaryFolder(cleanUp) {
  const folder = mkdtempSync(join(tmpdir(), 'gpuledger-metrics-'));
  cleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** `exporter` is an address that the server scrapes every second. With `folder`, the samples outlast the server. */
export async function startServer(program, options = {}) {
  const { cleanUp = onTestFinished, folder = temporaryFolder(cleanUp), exporter, flags = [], headers } = options;
  if (!findOnPath(program)) throw new Error(`This needs ${program}: sudo apt install ${program}`);
  const scrapes = [exporter ?? []].flat().map((url) => ({
    job_name: 'dcgm',
    scrape_interval: '1s',
    static_configs: [{ targets: [new URL(url).host] }],
  }));
  writeFileSync(join(folder, 'scrapes.json'), JSON.stringify({ scrape_configs: scrapes }));

  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}${PREFIX}`;
  const child = spawn(program, [...ARGUMENTS[program](address), ...flags], { cwd: folder });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  cleanUp(() => child.kill('SIGTERM') && once(child, 'exit'));
  const isReady = () =>
    fetch(`${url}/api/v1/query?query=1`, { headers }).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isReady())) {
    if (child.exitCode !== null) throw new Error(`${program} did not start:\n${log}`);
    await sleep(100);
  }

  /** VictoriaMetrics shows a new series only after some seconds, unless it is told to. */
  const flush = () => program === 'victoria-metrics' && fetch(`${url}/internal/force_flush`);

  /** Writes a sample of each series for every minute from `sinceMs` up to, but not including, `untilMs`. */
  async function write(series, sinceMs, untilMs) {
    const timesMs = [];
    for (let timeMs = sinceMs; timeMs < untilMs; timeMs += MINUTE_MS) timesMs.push(timeMs);
    while (timesMs.length > 0) await remoteWrite(url, series, timesMs.splice(0, SAMPLES_PER_WRITE));
    await flush();
  }
  return { source: { type: 'prometheus', base_url: url, requests_per_second: 1000 }, write, flush, child };
}

const HEALTHY = { DEV_GPU_TEMP: 40, DEV_GPU_UTIL: 90, DEV_ROW_REMAP_FAILURE: 0, DEV_XID_ERRORS: 0 };

/** A value is a number, a function of the time, or undefined for a metric that the GPU lacks. */
function seriesOf(prefix, labels, values, isThere = () => true) {
  return Object.entries(values).map(([name, value]) => {
    const valueAt = typeof value === 'function' ? value : () => value;
    return {
      labels: { __name__: prefix + name, ...JSON.parse(JSON.stringify(labels)) },
      valueAt: (timeMs) => (isThere(timeMs) ? valueAt(timeMs) : undefined),
    };
  });
}

/** Returns the series that dcgm-exporter has for one GPU. A label that is undefined is left out. */
export function nvidiaGpu(host, index, { labels, isThere, ...values } = {}) {
  const usual = { Hostname: host, UUID: `GPU-${host}-${index}`, gpu: index, modelName: 'NVIDIA H100 80GB HBM3' };
  return seriesOf('DCGM_FI_', { ...usual, ...labels }, { ...HEALTHY, ...values }, isThere);
}

export function amdGpu(host, index, { labels, isThere, prefix = '', ...values } = {}) {
  const usual = { hostname: host, serial_number: `6922${index}`, gpu_id: index, card_series: 'AMD Instinct MI300X' };
  return seriesOf(prefix, { ...usual, ...labels }, { gpu_health: 1, gpu_gfx_activity: 90, ...values }, isThere);
}
