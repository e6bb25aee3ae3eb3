/** Ends the process if its event loop is blocked. It could then neither record, say so, nor obey SIGTERM. */
import { writeSync } from 'node:fs';
import { Session } from 'node:inspector';
import { Worker, workerData } from 'node:worker_threads';
import { formatDuration, MINUTE_MS } from '../model/duration.ts';
import { packagePath } from '../settings/release.ts';

/** The watchdog counts its own checks and not the time, so that a machine which was asleep is not taken for blocked. */
const CHECKS = 12;

export function startWatchdog(limitMs = MINUTE_MS): void {
  const missedChecks = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  setInterval(() => Atomics.store(missedChecks, 0, 0), limitMs / CHECKS).unref();
  new Worker(packagePath('dist/jobs/watchdog.js'), { workerData: { missedChecks, limitMs } }).unref();
}

function watch(missedChecks: Int32Array, limitMs: number): void {
  setInterval(() => {
    if (Atomics.add(missedChecks, 0, 1) < CHECKS) return;
    const msg = `The worker has been blocked for ${formatDuration(limitMs)}, so it ends in order to be restarted.`;
    // The log, and every gentler way to exit, would need the thread that is blocked.
    writeSync(2, `${JSON.stringify({ level: 'error', time: new Date(), pid: process.pid, msg })}\n`);
    process.kill(process.pid, 'SIGKILL');
    // The first process of a container survives even that signal. The inspector can interrupt its main thread.
    const session = new Session();
    session.connectToMainThread();
    session.post('Runtime.evaluate', { expression: 'process.abort()' });
  }, limitMs / CHECKS);
}

// The watchdog's own thread runs this same file.
if (workerData?.missedChecks) watch(workerData.missedChecks, workerData.limitMs);
