/** Runs real processes against simulated providers, and measures them. That reads /proc, and so needs Linux. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer } from '../src/demo/apis.ts';
import { SECOND_MS } from '../src/model/duration.ts';
import { shell } from '../test/support/cli.ts';
import { KEYS, serveHttp } from '../test/support/provider.ts';
import { range } from '../test/support/ticks.ts';
import { atMost, report, round } from './measure.ts';

export const peakMb = ({ child }) =>
  Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) / 1000;

export const PROBE = { NODE_OPTIONS: `--import ${new URL('heap-probe.js', import.meta.url)}` };

/** The process must have the variables of `PROBE`. Work that is under way retains more, so the least of several probes is taken. */
export async function retainedMb({ child }, count = 20) {
  const probes = [];
  for (const _ of range(0, count)) {
    child.kill('SIGUSR2');
    probes.push(Number(await once(child.stdout, 'data')));
    await sleep(170);
  }
  return Math.min(...probes);
}

/** Returns the time that all of a process's threads have had. Linux counts it in hundredths of a second. */
export function processorMs(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
  return 10 * (Number(user) + Number(system));
}

/** Returns the settings of some sources that all list one world. */
export async function sourcesOf({ cleanUp }, world, latencyMs, count, settings) {
  const base_url = await serveHttp(async (request) => {
    await sleep(latencyMs);
    return answer(world, request);
  }, cleanUp);
  return Object.fromEntries(range(0, count).map((index) => [`s${index}`, { base_url, ...settings }]));
}

export const userOf = ({ cleanUp }, ledger, settings, variables) =>
  shell({ DATABASE_URL: ledger.url, ...KEYS, ...variables }, settings, cleanUp);

/** Waits until the ledger has this many polls, none of which may fail. */
export async function untilPolls(ledger, count, meanwhile = () => {}) {
  while ((await ledger.count('polls')) < count) await sleep(1000).then(meanwhile);
  if ((await ledger.count("polls where outcome <> 'ok'")) > 0)
    throw new Error(`a poll failed: ${await ledger.column('select last_error from feed_status')}`);
}

/** A figure means nothing if the worker was failing at its work. */
export async function stopAndCheckLog(worker) {
  await worker.stop();
  const error = worker.logs().find(({ level }) => level === 'error');
  if (error) throw new Error(`the worker logged an error: ${error.msg}`);
}

/** A poll is late if it starts more than this long after it was due. */
const LATE_SECONDS = 1;

/** Returns the seconds by which each poll came after it was due. The last of a source is the one that is awaited. */
async function delays(ledger, sources, since, until) {
  const waits = await ledger.rows(
    `select source, date_part('epoch', lead(started_at, 1, $2) over (partition by source order by started_at) - started_at) as seconds
    from polls where started_at between $1 and $2 and outcome <> 'failed'`,
    since,
    until,
  );
  const unpolled = Object.keys(sources).filter((name) => !waits.some(({ source }) => source === name));
  if (unpolled.length > 0) throw new Error(`These were never polled: ${unpolled}`);
  return waits.map(({ source, seconds }) => seconds - Number.parseInt(sources[source].interval, 10) / SECOND_MS);
}

/** Reports how many polls were late. None may be. */
export async function reportLatePolls(measure, ledger, sources, since, until) {
  const seconds = await delays(ledger, sources, since, until);
  report(
    measure,
    `of ${seconds.length}, by more than ${LATE_SECONDS} s; the worst by ${round(Math.max(0, ...seconds))} s`,
    seconds.filter((each) => each > LATE_SECONDS).length,
    atMost(0),
  );
}
