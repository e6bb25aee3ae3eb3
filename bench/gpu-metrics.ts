/** The simulated metrics of 1,000 GPUs, in a real Prometheus whose data is kept between runs and continued up to now. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chance, periodOf } from '../src/demo/chance.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../src/model/duration.ts';
import { nvidiaGpu, startServer } from '../test/clusters/prometheus-rig.ts';
import { range } from '../test/support/ticks.ts';
import { announced, digestOf } from './kept.ts';
import { KEPT_FOLDER } from './server.ts';

export const HOSTS = 125;
export const DAYS = 30;
const GPUS_PER_HOST = 8;
const JOB_MS = 12 * HOUR_MS;
const FAULT_MS = 2 * HOUR_MS;
/** The samples go a little beyond now, so that the polls of a run find some. */
const AHEAD_MS = 10 * MINUTE_MS;

/** A host loses a GPU about once a month. Three jobs in four keep the GPUs busy, and one in ten leaves an Xid behind. */
function seriesOfJob(host, job) {
  const isBusy = chance(host, job) < 0.75;
  return range(0, GPUS_PER_HOST).flatMap((gpu) => {
    const isLost = (timeMs) => gpu === 3 && chance(host, periodOf(timeMs, FAULT_MS, host), 1) < 0.003;
    const use = (timeMs) => (isBusy ? Math.floor(100 * chance(host, gpu, timeMs / MINUTE_MS)) : 0);
    return nvidiaGpu(`host-${host}`, gpu, {
      labels: { exported_pod: `job-${host}-${job}` },
      isThere: (timeMs) => periodOf(timeMs, JOB_MS, host) === job && !isLost(timeMs),
      DEV_GPU_TEMP: (timeMs) => 40 + (use(timeMs) >> 2),
      DEV_GPU_UTIL: use,
      PROF_GR_ENGINE_ACTIVE: (timeMs) => use(timeMs) / 100,
      DEV_XID_ERRORS: chance(host, gpu, job, 2) < 0.1 ? 31 : 0,
    });
  });
}

async function simulate(server, sinceMs, untilMs) {
  for (let fromMs = sinceMs; fromMs < untilMs; fromMs += 50 * MINUTE_MS) {
    const toMs = Math.min(fromMs + 50 * MINUTE_MS, untilMs);
    const series = range(0, HOSTS).flatMap((host) => {
      const jobs = new Set([fromMs, toMs].map((timeMs) => periodOf(timeMs, JOB_MS, host)));
      return [...jobs].flatMap((job) => seriesOfJob(host, job));
    });
    await server.write(series, fromMs, toMs);
  }
}

export async function keptPrometheus(cleanUp) {
  const folder = join(KEPT_FOLDER, 'prometheus');
  const stateFile = join(folder, 'state.json');
  const digest = digestOf(['gpu-metrics.ts']);
  const nowMs = () => Date.now() - (Date.now() % MINUTE_MS);
  const state = existsSync(stateFile) ? JSON.parse(readFileSync(stateFile, 'utf8')) : null;
  let writtenUntilMs = nowMs() - DAYS * DAY_MS;
  const isUsable = state?.digest === digest && state.untilMs > writtenUntilMs;
  if (isUsable) writtenUntilMs = state.untilMs;
  // Data that is being written has no state, so a run that was cut short is not continued.
  rmSync(isUsable ? stateFile : folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });

  const server = await startServer('prometheus', { folder, cleanUp });
  // The first pass takes so long that a second must catch up with the clock.
  while (writtenUntilMs < nowMs() + AHEAD_MS) {
    const untilMs = nowMs() + AHEAD_MS;
    await announced('Simulating the metrics of GPUs', () => simulate(server, writtenUntilMs, untilMs));
    writtenUntilMs = untilMs;
  }
  writeFileSync(stateFile, JSON.stringify({ digest, untilMs: writtenUntilMs }));
  return server;
}
