/** What `run` and `demo` share: a worker, its HTTP endpoints, and a clean stop. */

import type { Logger } from 'pino';
import { createLog } from '../app/log.ts';
import { migrate as migrateLedger, updateNames } from '../app/migrate.ts';
import type { Settings } from '../app/settings.ts';
import { writableAddress } from '../database/address.ts';
import type { Database } from '../database/connect.ts';
import { type Location, locate } from '../database/location.ts';
import { requireCurrentSchema } from '../database/migration/state.ts';
import { baseApp, listen } from '../http/server.ts';
import type { WorkerSettings } from '../jobs/active-settings.ts';
import { startWatchdog } from '../jobs/watchdog.ts';
import { Worker } from '../jobs/worker.ts';
import { SECOND_MS } from '../model/duration.ts';
import { pageAccess } from '../settings/access.ts';
import { listenAddress } from '../settings/address.ts';
import { concurrency, logLevel, redisUrl, type Variables } from '../settings/environment.ts';
import { limitHeapGrowth } from './heap.ts';
import { reloadOnSighup, stopSignal } from './signals.ts';

export interface Service {
  isDemo: boolean;
  migrate: boolean;
  /** Reads the settings at the start, and again at each SIGHUP. */
  loadSettings(): Settings;
  /** Runs before the worker starts, once the database's address is known. */
  prepare?(location: Location, log: Logger): Promise<void>;
}

/** The monitoring routes answer under any host name, as probes and scrapers have their own names for the worker. */
const monitoring = ({ health, metrics }: Worker) =>
  baseApp()
    .get('/healthz', (context) => context.text(`${health.problem ?? 'ok'}\n`, health.problem ? 503 : 200))
    .get('/livez', (context) => (health.isStuck ? context.text('The worker is stuck.\n', 503) : context.text('ok\n')))
    .get('/metrics', async (context) =>
      context.body(await metrics.render(!health.problem), 200, { 'content-type': metrics.registry.contentType }),
    );

export async function runService(variables: Variables, service: Service): Promise<void> {
  const { isDemo, migrate, loadSettings, prepare } = service;
  limitHeapGrowth();
  const log = createLog(logLevel(variables));
  // Node would print its warnings among the log's lines of JSON. A library's deprecations are not the user's to mend.
  process.removeAllListeners('warning').on('warning', ({ name, message }) => {
    log[name === 'DeprecationWarning' ? 'debug' : 'warn'](message);
  });
  const settings = reloadOnSighup(loadSettings, log);
  const address = listenAddress(variables);
  const access = pageAccess(variables);
  const queue = { redisUrl: isDemo ? undefined : redisUrl(variables), concurrency: concurrency(variables) };
  const stop = stopSignal();
  stop.addEventListener('abort', () => log.info('Stopping.'));

  const location = await locate(variables, isDemo, (message) => log.info(message));
  try {
    if (location.psqlUrl) {
      log.info(`Using a private Postgres. To query it: psql '${location.psqlUrl}'`);
      log.info(`For Grafana, make a read-only login: gpuledger reader grafana${isDemo ? ' --demo' : ''}`);
    }
    await prepare?.(location, log);
    const upgradeLog = { everyMs: 5 * SECOND_MS, report: (sentence: string) => log.info(sentence) };
    async function prepareDatabase(db: Database, { aliases }: WorkerSettings): Promise<void> {
      if (!migrate) await requireCurrentSchema(db).then(() => updateNames(db, aliases));
      else if (await migrateLedger(db, aliases, upgradeLog)) log.info('Migrated the database.');
    }
    const databaseUrl = writableAddress(location.url);
    const worker = new Worker({
      ...queue,
      settings: settings.current(),
      location: { ...location, url: databaseUrl },
      prepareDatabase,
      log,
    });
    settings.onReload((reloaded) => worker.reload(reloaded));
    if (address) {
      const { webApp } = await import('../web/app.tsx');
      const pageSettings = () => ({ ...settings.current(), alerting: async () => settings.current() });
      const pages = webApp({ databaseUrl, access, settings: pageSettings, log });
      const url = await listen(monitoring(worker).route('/', pages.app), address);
      log.info({ url }, `The pages are at ${url}/, beside /healthz and /metrics.`);
    }
    startWatchdog();
    await worker.run(stop);
  } finally {
    await location.release();
  }
}
