import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { timingsOf } from '../collectors/source.ts';
import { readClock } from '../database/clock.ts';
import { type Database, isOutOfConnections, isReadOnly, isUnavailable, refusesWrites } from '../database/connect.ts';
import type { Location } from '../database/location.ts';
import { isSuperseded } from '../database/migration/state.ts';
import { ServerMovedError } from '../database/private/share.ts';
import { ledgerId } from '../ledger/workers.ts';
import { SECOND_MS } from '../model/duration.ts';
import { codeOf, messageOf, UserError } from '../model/errors.ts';
import { counted } from '../model/format.ts';
import { channelStatus } from '../queries/alerts.ts';
import { feedStatus, staleClusters } from '../queries/feeds.ts';
import { ActiveSettings, type AppliedSettings, type WorkerSettings } from './active-settings.ts';
import { alertTasks } from './alert-tasks.ts';
import { Dispatcher, QueueError } from './dispatcher.ts';
import { Health } from './health.ts';
import { Metrics } from './metrics.ts';
import { packingTask } from './packing-task.ts';
import { pastTasks } from './past-tasks.ts';
import { pollTasks } from './poll-tasks.ts';
import { closePools, openPools, type Pools, releaseConnections } from './pools.ts';
import { queueConnection } from './queue-connection.ts';
import { redisConnection } from './redis-connection.ts';
import { Repeater } from './repeater.ts';
import { summaryTask } from './summary-task.ts';
import type { Task } from './task.ts';

const MAX_ROUND_MS = 5 * SECOND_MS;
/** With the time to record an interrupted poll, this stays within the ten seconds that Docker allows. */
const STOP_GRACE_MS = 4 * SECOND_MS;
const LAST_WRITES_MS = 1.5 * SECOND_MS;

export interface WorkerOptions {
  settings: WorkerSettings;
  location: Location;
  redisUrl: string | undefined;
  concurrency: number;
  /** Migrates the database, or checks that it needs no migration, and stores the aliases of the settings. */
  prepareDatabase(db: Database, settings: WorkerSettings): Promise<void>;
  log: Logger;
}

/**
 * Works in rounds. Each makes the ledger's feeds and the queue's schedules what the settings say, whatever has
 * happened to them since the last. That one loop is how it starts, and how it recovers from every outage.
 */
export class Worker {
  readonly metrics = new Metrics();
  readonly health: Health;
  readonly #options: WorkerOptions;
  readonly #pools: Pools;
  readonly #activeSettings: ActiveSettings;
  /** The polls are shared out among the workers through the queue. */
  readonly #dispatcher: Dispatcher;
  /** All else runs beside the queue, and so takes none of the polls' job slots. */
  readonly #repeater: Repeater;
  readonly #interrupt = new AbortController();
  /** The settings that were read last. The next round applies them, unless it has already. */
  #settings: WorkerSettings;
  #applied: AppliedSettings | undefined;
  /** While this is set, all other work is paused, so that the polls and their queue get the connections that are left. */
  #isShortOfConnections = false;
  #startNextRound = () => {};

  constructor(options: WorkerOptions) {
    const { settings, location, redisUrl, concurrency, log } = options;
    this.#options = options;
    this.#settings = settings;
    this.#pools = openPools(location.url);
    this.health = new Health(log);

    const db = this.#pools.polls;
    const { signal } = this.#interrupt;
    setMaxListeners(0, signal);
    const findQueue = async () =>
      redisUrl
        ? { redis: await redisConnection(redisUrl, await ledgerId(db)) }
        : { postgres: await queueConnection(db) };
    this.#activeSettings = new ActiveSettings(db, log);
    this.#dispatcher = new Dispatcher(findQueue, concurrency, (task) => this.#runTask(task, signal));
    this.#repeater = new Repeater((task, cutOff) => this.#runTask(task, cutOff));
  }

  /** Resolves once it has stopped. Throws what waiting cannot mend, such as a wrong password at start-up. */
  async run(stop: AbortSignal): Promise<void> {
    const stopped = new Promise((resolve) => stop.addEventListener('abort', resolve));
    const rounds = async () => {
      while (!stop.aborted) {
        const reloaded = new Promise<void>((resolve) => {
          this.#startNextRound = resolve;
        });
        await this.#round(stop).catch(async (error) => {
          // A stop closes the connections under a round, which is no failure.
          if (!stop.aborted) await this.#handleFailedRound(error);
        });
        this.health.roundEnded();
        await Promise.race([sleep(roundMs(this.#settings), undefined, { ref: !stop.aborted }), reloaded]);
      }
    };
    try {
      await Promise.race([rounds(), stopped]);
    } finally {
      await this.#stop();
    }
  }

  /** Changes to other settings as a restart would, but lets the polls that are under way finish. */
  reload(settings: WorkerSettings): void {
    this.#settings = settings;
    this.#startNextRound();
  }

  async #round(stop: AbortSignal): Promise<void> {
    this.#applied = await this.#applyLatestSettings();
    if (stop.aborted) return;
    const isInForce = await this.#activeSettings.renew(this.#applied, this.health.message);
    if (!isInForce) {
      this.#repeater.pause();
      this.#dispatcher.disconnect();
    } else if (!stop.aborted) {
      if (!this.#isShortOfConnections) this.#repeater.start();
      await this.#dispatcher.keepScheduled();
      this.#isShortOfConnections = false;
    }

    const db = this.#pools.polls;
    const feeds = await feedStatus(db);
    this.metrics.setFeeds(feeds, await staleClusters(db));
    this.metrics.setChannels(await channelStatus(db));
    this.health.roundSucceeded(feeds);
  }

  /** Settings that the ledger refuses at a reload are given up, like those with any other mistake. */
  async #applyLatestSettings(): Promise<AppliedSettings> {
    const latest = this.#settings;
    const applied = this.#applied;
    if (applied?.settings === latest) return applied;
    try {
      return await this.#apply(latest);
    } catch (error) {
      if (!applied || isUnavailable(error)) throw error;
      this.#options.log.error(`The worker goes on with its old settings, as the new ones failed: ${messageOf(error)}`);
      if (this.#settings === latest) this.#settings = applied.settings;
      return applied;
    }
  }

  /** Makes the tasks of these settings. If that fails, the old tasks go on. */
  async #apply(settings: WorkerSettings): Promise<AppliedSettings> {
    const { redisUrl, log } = this.#options;
    const db = this.#pools.polls;
    const appliedAt = await readClock(db);
    // A worker that stands by must not bring back its old aliases just because it was told to reload.
    if (settings.digest !== this.#applied?.settings.digest) await this.#prepareDatabase(settings);

    const { feeds, tasks } = await pollTasks(db, settings.sources, this.metrics);
    const feedIds = feeds.map(({ feedId }) => feedId);
    const alerting = alertTasks(settings.rules, settings.channels, settings.sources, this.#pools.ruleHistory);
    const pasts = pastTasks(settings.sources, feeds, this.#pools.ruleHistory);
    this.#dispatcher.setTasks(tasks);
    this.#repeater.setTasks([...alerting, ...pasts, packingTask, summaryTask], STOP_GRACE_MS);
    log.info(`Polling ${counted(feedIds.length, 'feed')}, with the queue on ${redisUrl ? 'Redis' : 'Postgres'}.`);
    return { settings, appliedAt, feedIds };
  }

  /** A migration may take long, so neither the query timeout nor the health check applies to it. */
  async #prepareDatabase(settings: WorkerSettings): Promise<void> {
    this.health.isMigrating = true;
    try {
      await this.#options.prepareDatabase(this.#pools.maintenance, settings);
      this.health.migrated();
    } finally {
      this.health.isMigrating = false;
    }
  }

  async #runTask(task: Task, signal: AbortSignal): Promise<void> {
    const { log } = this.#options;
    const runNow = (name: string) => this.#repeater.runNow(name);
    const onWriteError = (error: unknown) => this.health.report(waitingForPostgres(error), task.feed);
    const onWritten = () => task.feed && this.health.wrote(task.feed);
    try {
      await task.run({ db: this.#pools[task.pool], log, signal, runNow, onWriteError, onWritten });
    } catch (error) {
      // A stop closes the connections under all but the polls.
      if (signal.aborted && !task.feed) return;
      // The rounds will see the end of an outage, long before a daily feed is polled again.
      if (isUnavailable(error) && !refusesWrites(error)) this.health.report(waitingForPostgres(error));
      // A poll throws only if it could not even record that it failed.
      else if (task.feed || refusesWrites(error)) onWriteError(error);
      else log.error({ task: task.name }, `${task.name} failed: ${messageOf(error)}`);
    }
  }

  async #handleFailedRound(error: unknown): Promise<void> {
    const { redisUrl, location } = this.#options;
    if (isSuperseded(error)) throw new UserError(`${messageOf(error)}.`);
    if (isOutOfConnections(error)) {
      this.#isShortOfConnections = true;
      this.#repeater.pause();
      releaseConnections(this.#pools);
    }
    if (isReadOnly(error)) {
      // New connections may find another host that takes writes.
      this.#dispatcher.disconnect();
      releaseConnections(this.#pools);
    }
    if (error instanceof QueueError) {
      const queue = redisUrl ? 'Redis (REDIS_URL)' : 'the queue on Postgres';
      this.health.report(`Waiting for ${queue}: ${error.message}. Nothing is polled meanwhile.`);
    } else if (!(error instanceof UserError) && (this.#applied || isUnavailable(error))) {
      this.health.report(waitingForPostgres(error));
      await location.restartIfDown().catch((cause) => {
        if (cause instanceof ServerMovedError) throw cause;
        this.health.report(waitingForPostgres(cause));
      });
    } else {
      throw error;
    }
  }

  async #stop(): Promise<void> {
    const atMost = (durationMs: number, work: unknown) => Promise.race([Promise.allSettled([work]), sleep(durationMs)]);
    this.#repeater.pause();
    await atMost(STOP_GRACE_MS, Promise.allSettled([this.#dispatcher.drain(), this.#repeater.idle()]));
    this.#interrupt.abort();
    this.#repeater.cutOff();
    const leaving = this.#applied && this.#activeSettings.leave();
    await atMost(LAST_WRITES_MS, Promise.allSettled([this.#dispatcher.idle(), this.#repeater.idle(), leaving]));
    this.#dispatcher.disconnect();
    await closePools(this.#pools);
  }
}

/** Several rounds fit into the shortest `stale_after`, so that a lost schedule is mended before it makes a gap. */
const roundMs = ({ sources }: WorkerSettings) =>
  Math.min(MAX_ROUND_MS, ...timingsOf(sources).map(({ staleAfterMs }) => staleAfterMs / 4));

function waitingForPostgres(error: unknown): string {
  // This code is all that the driver says when it has passed over every host.
  const cause = codeOf(error) === 'CONNECTION_DESTROYED' ? 'none of its hosts takes writes' : messageOf(error);
  return `Waiting for Postgres: ${cause}. Nothing is recorded meanwhile.`;
}
