/** Measures a worker that reads the past of a real Prometheus, while it polls that server and another source. */
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND_MS } from '../src/model/duration.ts';
import { range } from '../test/support/ticks.ts';
import { DAYS, HOSTS, keptPrometheus } from './gpu-metrics.ts';
import { itemOf } from './market.ts';
import { atMost, report, round } from './measure.ts';
import { peakMb, processorMs, reportLatePolls, sourcesOf, stopAndCheckLog, userOf } from './processes.ts';

export async function prometheus(context) {
  const server = await keptPrometheus(context.cleanUp);
  const world = { singleNode: range(0, 600).map((id) => itemOf(id)) };
  const prices = { type: 'prime', feeds: ['gpus'], requests_per_second: 1000, interval: '5000ms' };
  const sources = {
    ...(await sourcesOf(context, world, 0, 1, prices)),
    dcgm: { type: 'prometheus', base_url: server.source.base_url, interval: '60000ms', backfill: `${DAYS}d` },
  };
  const ledger = await context.freshLedger();
  const serverBeforeMs = processorMs(server.child.pid);
  const since = new Date();
  const worker = userOf(context, ledger, { sources }).start('run');
  while ((await ledger.count('backfill_status where finished_at is not null')) === 0) {
    const [error] = await ledger.column(
      "select error from polls where outcome <> 'ok' union select last_error from backfill_status",
    );
    if (error) throw new Error(`the worker could not read its source: ${error}`);
    await sleep(SECOND_MS);
  }
  const until = new Date();
  const seconds = (until - since) / SECOND_MS;
  const megabytes = peakMb(worker);
  const workerSeconds = processorMs(worker.child.pid) / SECOND_MS;
  const serverSeconds = (processorMs(server.child.pid) - serverBeforeMs) / SECOND_MS;
  await stopAndCheckLog(worker);

  const [days] = await ledger.column(`
    select date_part('epoch', sum(coalesce(valid_to, now()) - valid_from)) / 86400 / ${HOSTS} from replica_history`);
  if (days < DAYS - 0.1) throw new Error(`only ${days} days of each host were recorded`);
  const found = `${round(await ledger.count('outages'))} outages and ${round(await ledger.count('gpu_errors'))} Xids`;
  report(`Reading ${DAYS} days of 1,000 GPUs from Prometheus, in seconds`, found, seconds, atMost(300));
  const work = `with ${round(workerSeconds)} s of processor time, and ${round(serverSeconds)} s in Prometheus`;
  report("The worker's peak memory, in MB", work, megabytes, atMost(500));
  await reportLatePolls('Polls that were late meanwhile', ledger, sources, since, until);
}
