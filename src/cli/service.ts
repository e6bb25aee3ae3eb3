/** What `run` and `demo` share: a worker, its HTTP endpoints, and a clean stop. */

import { createLog, type Log } from '../app/log.ts';
import type { Settings } from '../app/settings.ts';
import { type Location, locate } from '../database/location.ts';
import { type Routes, serve } from '../http/server.ts';
import { Worker } from '../jobs/worker.ts';
import {
  allowedHosts,
  concurrency,
  listenAddress,
  logLevel,
  redisUrl,
  type Variables,
} from '../settings/environment.ts';
import { liveReport } from '../web/live.ts';
import { stopSignal } from './stop-signal.ts';

export interface Service {
  isDemo: boolean;
  migrate: boolean;
  /** Runs once the database's place is known. */
  prepare(location: Location, log: Log): Promise<Settings>;
}

export async function runService(variables: Variables, { isDemo, migrate, prepare }: Service): Promise<void> {
  const log = createLog(logLevel(variables));
  const address = listenAddress(variables);
  const queue = { redisUrl: isDemo ? undefined : redisUrl(variables), concurrency: concurrency(variables) };
  const stop = stopSignal();
  stop.addEventListener('abort', () => log.info('Stopping.'));

  const location = await locate(variables, isDemo, (message) => log.info(message));
  try {
    if (location.psqlUrl) {
      log.info(`Using a private Postgres. To query it: psql '${location.psqlUrl}'`);
      log.info(`For Grafana, make a read-only login: gpuledger reader grafana${isDemo ? ' --demo' : ''}`);
    }
    const worker = new Worker({ ...queue, settings: await prepare(location, log), location, migrate, log });
    const routes: Routes = {
      '/': liveReport(location.url, allowedHosts(variables)),
      '/healthz': () => ({ status: worker.problem ? 503 : 200, body: `${worker.problem ?? 'ok'}\n` }),
      '/metrics': async () => ({
        headers: { 'content-type': worker.metrics.registry.contentType },
        body: await worker.metrics.render(!worker.problem),
      }),
    };
    if (address) {
      const { url } = await serve(routes, address, (message) => log.error(message));
      log.info({ url }, `The report is at ${url}/, beside /healthz and /metrics.`);
    }
    await worker.run(stop);
  } finally {
    await location.release();
  }
}
