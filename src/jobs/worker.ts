import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { dropOtherRules } from '../alerts/evaluate.ts';
import { dropOtherChannels } from '../alerts/outbox.ts';
import type { Log } from '../app/log.ts';
import type { Settings } from '../app/settings.ts';
import { connect, disconnect, isUnavailable, type Pool, withPool } from '../database/connect.ts';
import type { Location } from '../database/location.ts';
import { migrate, requireCurrentSchema, schemaState } from '../database/migrate.ts';
import { serveOnly } from '../ledger/feeds.ts';
import { readClock } from '../ledger/polls.ts';
import { claimSettings, ledgerId, releaseSettings } from '../ledger/settings-claim.ts';
import { SECOND_MS } from '../model/duration.ts';
import { messageOf } from '../model/errors.ts';
import { channelStatus } from '../queries/alerts.ts';
import { feedStatus } from '../queries/feeds.ts';
import { alertTasks } from './alert-tasks.ts';
import { Dispatcher, QueueError } from './dispatcher.ts';
import { Metrics } from './metrics.ts';
import { pollTasks } from './poll-tasks.ts';
import { Trouble } from './problem-logger.ts';
import type { Task } from './task.ts';

const MAX_ROUND_MS = 5 * SECOND_MS;
const STUCK_AFTER_MS = 45 * SECOND_MS;
const QUERY_TIMEOUT_SECONDS = 20;
/** With the time to record an interrupted poll, this stays within the ten seconds that Docker allows. */
const STOP_GRACE_MS = 4 * SECOND_MS;
const LAST_WRITES_MS = 1.5 * SECOND_MS;

export interface WorkerOptions {
  settings: Settings;
  location: Location;
  redisUrl: string | undefined;
  concurrency: number;
  migrate: boolean;
  log: Log;
}

interface Duties {
  startedAt: Date;
  feedIds: number[];
  dispatcher: Dispatcher;
}

/**
 * Works in rounds. Each makes the ledger's feeds and the queue's schedules what the settings say, whatever has
 * happened to them since the last. That one loop is how it starts, and how it recovers from every outage.
 */
export class Worker {
  readonly metrics = new Metrics();
  readonly #options: WorkerOptions;
  readonly #db: Pool;
  readonly #trouble: Trouble;
  readonly #interrupt = new AbortController();
  #duties: Duties | undefined;
  #isStandingBy = false;
  #isMigrating = false;
  #lastRoundAt = Date.now();

  constructor(options: WorkerOptions) {
    this.#options = options;
    this.#db = connect(options.location.url, { size: 8, queryTimeoutSeconds: QUERY_TIMEOUT_SECONDS });
    this.#trouble = new Trouble(options.log);
    setMaxListeners(0, this.#interrupt.signal);
  }

  /** Why the worker is stuck, or null. No provider has any part in this. */
  get problem(): string | null {
    return !this.#isMigrating && Date.now() - this.#lastRoundAt > STUCK_AFTER_MS ? this.#trouble.message : null;
  }

  /** Resolves once it has stopped. Throws what waiting cannot mend, such as a wrong password at start-up. */
  async run(stop: AbortSignal): Promise<void> {
    const shortestStaleMs = Math.min(...this.#options.settings.sources.map((source) => source.staleAfterMs));
    const roundMs = Math.min(MAX_ROUND_MS, shortestStaleMs / 4);
    const stopped = new Promise((resolve) => stop.addEventListener('abort', resolve));
    const rounds = async () => {
      while (!stop.aborted) {
        await this.#round(stop).catch((error) => this.#survive(error));
        await sleep(roundMs, undefined, { ref: !stop.aborted });
      }
    };
    try {
      await Promise.race([rounds(), stopped]);
    } finally {
      await this.#stop();
    }
  }

  async #round(stop: AbortSignal): Promise<void> {
    const { settings, log } = this.#options;
    this.#duties ??= await this.#prepare();
    const { startedAt, feedIds, dispatcher } = this.#duties;

    const isInForce = await claimSettings(this.#db, settings.digest, startedAt);
    if (stop.aborted) return;
    if (isInForce) {
      if (this.#isStandingBy) log.info("This worker's settings are in force again.");
      for (const name of await serveOnly(this.#db, feedIds))
        log.info(`${name} has retired under these settings. Its history stays.`);
      await dropOtherRules(this.#db, settings.rules);
      await dropOtherChannels(this.#db, settings.channels);
      await dispatcher.keepScheduled();
    } else {
      if (!this.#isStandingBy)
        log.warn('A newer worker has other settings, so this one stands by while that one runs.');
      dispatcher.disconnect();
    }
    this.#isStandingBy = !isInForce;
    this.metrics.setFeeds(await feedStatus(this.#db));
    this.metrics.setChannels(await channelStatus(this.#db));
    this.#lastRoundAt = Date.now();
    this.#trouble.clear();
  }

  async #prepare(): Promise<Duties> {
    const { settings, location, redisUrl, concurrency, log } = this.#options;
    const db = this.#db;
    const startedAt = await readClock(db);
    await (this.#options.migrate ? this.#migrate() : requireCurrentSchema(db));

    const tasks = await pollTasks(db, settings.sources, this.metrics);
    const address = { databaseUrl: location.url, redisUrl, ledgerId: await ledgerId(db) };
    log.info(
      `Polling ${tasks.length} ${tasks.length === 1 ? 'feed' : 'feeds'}, with the queue on ${redisUrl ? 'Redis' : 'Postgres'}.`,
    );
    return {
      startedAt,
      feedIds: tasks.map((task) => task.feedId),
      dispatcher: new Dispatcher(address, concurrency, [...tasks, ...alertTasks(settings)], (task) =>
        this.#runTask(task),
      ),
    };
  }

  /** A migration may take long, so neither the query timeout nor the health check applies to it. */
  async #migrate(): Promise<void> {
    if ((await schemaState(this.#db)) === 'current') return;
    this.#isMigrating = true;
    try {
      if (await withPool(this.#options.location.url, migrate)) this.#options.log.info('Migrated the database.');
      this.#lastRoundAt = Date.now();
    } finally {
      this.#isMigrating = false;
    }
  }

  async #runTask(task: Task): Promise<void> {
    const { log } = this.#options;
    const runNow = async (name: string) => this.#duties?.dispatcher.runNow(name);
    try {
      await task.run({ db: this.#db, log, signal: this.#interrupt.signal, runNow });
    } catch (error) {
      if (isUnavailable(error)) this.#trouble.report(waitingForPostgres(error));
      else log.error({ task: task.name }, `${task.name} failed: ${messageOf(error)}`);
    }
  }

  async #survive(error: unknown): Promise<void> {
    const { redisUrl, location } = this.#options;
    if (error instanceof QueueError) {
      const queue = redisUrl ? 'Redis (REDIS_URL)' : 'the queue on Postgres';
      this.#trouble.report(`Waiting for ${queue}: ${error.message}. Nothing is polled meanwhile.`);
    } else if (this.#duties || isUnavailable(error)) {
      this.#trouble.report(waitingForPostgres(error));
      await location.revive().catch((cause) => this.#trouble.report(waitingForPostgres(cause)));
    } else {
      throw error;
    }
  }

  async #stop(): Promise<void> {
    const dispatcher = this.#duties?.dispatcher;
    const atMost = (durationMs: number, work: unknown) => Promise.race([Promise.allSettled([work]), sleep(durationMs)]);
    await atMost(STOP_GRACE_MS, dispatcher?.drain());
    this.#interrupt.abort();
    await atMost(
      LAST_WRITES_MS,
      dispatcher && Promise.all([dispatcher.idle(), releaseSettings(this.#db, this.#options.settings.digest)]),
    );
    dispatcher?.disconnect();
    await disconnect(this.#db);
  }
}

const waitingForPostgres = (error: unknown) =>
  `Waiting for Postgres: ${messageOf(error)}. Nothing is recorded meanwhile.`;
