import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Channel } from '../alerts/channels/channel.ts';
import { dropOtherRules } from '../alerts/evaluate.ts';
import { dropOtherChannels } from '../alerts/outbox.ts';
import type { Rule } from '../alerts/rule.ts';
import type { Source } from '../collectors/source.ts';
import { readClock } from '../database/clock.ts';
import { connect, type Database, disconnect, isUnavailable, type Pool, withPool } from '../database/connect.ts';
import type { Location } from '../database/location.ts';
import { isSuperseded } from '../database/migration/state.ts';
import { serveOnly } from '../ledger/feeds.ts';
import { claimSettings, ledgerId, releaseSettings } from '../ledger/settings-claim.ts';
import { formatDuration, SECOND_MS } from '../model/duration.ts';
import { messageOf, UserError } from '../model/errors.ts';
import { counted } from '../model/format.ts';
import { channelStatus } from '../queries/alerts.ts';
import { feedStatus } from '../queries/feeds.ts';
import { alertTasks } from './alert-tasks.ts';
import { Dispatcher, QueueError } from './dispatcher.ts';
import { Metrics } from './metrics.ts';
import { pollTasks } from './poll-tasks.ts';
import { ProblemLogger } from './problem-logger.ts';
import type { Task } from './task.ts';

const MAX_ROUND_MS = 5 * SECOND_MS;
const STUCK_AFTER_MS = 45 * SECOND_MS;
const QUERY_TIMEOUT_SECONDS = 20;
/** With the time to record an interrupted poll, this stays within the ten seconds that Docker allows. */
const STOP_GRACE_MS = 4 * SECOND_MS;
const LAST_WRITES_MS = 1.5 * SECOND_MS;

export interface WorkerSettings {
  /** The digest is equal for workers that have the same settings. */
  digest: string;
  sources: Source[];
  channels: Channel[];
  rules: Rule[];
}

export interface WorkerOptions {
  settings: WorkerSettings;
  location: Location;
  redisUrl: string | undefined;
  concurrency: number;
  /** Migrates the database, or checks that it needs no migration. */
  prepareDatabase(db: Database): Promise<void>;
  log: Logger;
}

interface PreparedTasks {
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
  readonly #problems: ProblemLogger;
  readonly #interrupt = new AbortController();
  #prepared: PreparedTasks | undefined;
  #isStandingBy = false;
  #isPreparingDatabase = false;
  #lastRoundAt = Date.now();

  constructor(options: WorkerOptions) {
    this.#options = options;
    this.#db = connect(options.location.url, { size: 8, queryTimeoutSeconds: QUERY_TIMEOUT_SECONDS });
    this.#problems = new ProblemLogger(options.log);
    setMaxListeners(0, this.#interrupt.signal);
  }

  /** Says why the worker is stuck, or is null if it is not. A provider that is down does not count. */
  get problem(): string | null {
    if (this.#isPreparingDatabase || Date.now() - this.#lastRoundAt <= STUCK_AFTER_MS) return null;
    return this.#problems.message ?? `The worker has not checked its schedules for ${formatDuration(STUCK_AFTER_MS)}.`;
  }

  /** Resolves once it has stopped. Throws what waiting cannot mend, such as a wrong password at start-up. */
  async run(stop: AbortSignal): Promise<void> {
    const shortestStaleMs = Math.min(...this.#options.settings.sources.map((source) => source.staleAfterMs));
    const roundMs = Math.min(MAX_ROUND_MS, shortestStaleMs / 4);
    const stopped = new Promise((resolve) => stop.addEventListener('abort', resolve));
    const rounds = async () => {
      while (!stop.aborted) {
        await this.#round(stop).catch((error) => this.#handleFailedRound(error));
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
    this.#prepared ??= await this.#prepare();
    const { startedAt, feedIds, dispatcher } = this.#prepared;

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
    this.#problems.clear();
  }

  async #prepare(): Promise<PreparedTasks> {
    const { settings, location, redisUrl, concurrency, log } = this.#options;
    const db = this.#db;
    const startedAt = await readClock(db);
    await this.#prepareDatabase();

    const { feedIds, tasks: polling } = await pollTasks(db, settings.sources, this.metrics);
    const tasks = [...polling, ...alertTasks(settings.rules, settings.channels, settings.sources)];
    const address = { databaseUrl: location.url, redisUrl, ledgerId: await ledgerId(db) };
    log.info(`Polling ${counted(feedIds.length, 'feed')}, with the queue on ${redisUrl ? 'Redis' : 'Postgres'}.`);
    return {
      startedAt,
      feedIds,
      dispatcher: new Dispatcher(address, concurrency, tasks, (task) => this.#runTask(task)),
    };
  }

  /** A migration may take long, so neither the query timeout nor the health check applies to it. */
  async #prepareDatabase(): Promise<void> {
    const { location, prepareDatabase } = this.#options;
    this.#isPreparingDatabase = true;
    try {
      await withPool(location.url, prepareDatabase);
      this.#lastRoundAt = Date.now();
    } finally {
      this.#isPreparingDatabase = false;
    }
  }

  async #runTask(task: Task): Promise<void> {
    const { log } = this.#options;
    const runNow = async (name: string) => this.#prepared?.dispatcher.runNow(name);
    try {
      await task.run({ db: this.#db, log, signal: this.#interrupt.signal, runNow });
    } catch (error) {
      if (isUnavailable(error)) this.#problems.report(waitingForPostgres(error));
      else log.error({ task: task.name }, `${task.name} failed: ${messageOf(error)}`);
    }
  }

  async #handleFailedRound(error: unknown): Promise<void> {
    const { redisUrl, location } = this.#options;
    if (isSuperseded(error)) throw new UserError(`${messageOf(error)}.`);
    if (error instanceof QueueError) {
      const queue = redisUrl ? 'Redis (REDIS_URL)' : 'the queue on Postgres';
      this.#problems.report(`Waiting for ${queue}: ${error.message}. Nothing is polled meanwhile.`);
    } else if (this.#prepared || isUnavailable(error)) {
      this.#problems.report(waitingForPostgres(error));
      await location.restartIfDown().catch((cause) => this.#problems.report(waitingForPostgres(cause)));
    } else {
      throw error;
    }
  }

  async #stop(): Promise<void> {
    const dispatcher = this.#prepared?.dispatcher;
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
