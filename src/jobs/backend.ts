/** BullMQ on Redis or on Postgres. Nothing in a queue is worth keeping: schedules are rebuilt from the settings. */
import { Socket } from 'node:net';
import { createPostgresBackend, type JobSchedulerJson, Queue, Worker, withBackend } from 'bullmq';
import { Redis, type RedisOptions } from 'ioredis';
import { SECOND_MS } from '../model/duration.ts';

/** Workers of release 0.1 use the queue "tasks". They go on taking its jobs when they can no longer do them. */
const QUEUE = 'jobs';
const QUEUE_SCHEMA = 'gpuledger_queue';
export const REMOVE_WHEN_DONE = { removeOnComplete: true, removeOnFail: true };

export interface QueueAddress {
  databaseUrl: string;
  redisUrl: string | undefined;
  /** The id keeps apart the ledgers that share a Redis. */
  ledgerId: string;
}

/** The part of BullMQ that gpuledger uses, whatever the backend. */
export interface Backend {
  queue: Pick<Queue, 'removeJobScheduler' | 'getJobState'> & {
    getJobSchedulers(): Promise<JobSchedulerJson[]>;
    upsertJobScheduler(id: string, repeat: { every: number }, job: { name: string; opts: object }): Promise<unknown>;
    add(name: string, data: object, options: object): Promise<unknown>;
  };
  /** Stops taking jobs, and waits for those in hand. */
  drain(): Promise<void>;
  /** Drops every connection at once, even one that has gone silent. */
  destroy(): void;
}

export function openBackend(
  { databaseUrl, redisUrl, ledgerId }: QueueAddress,
  concurrency: number,
  work: (name: string) => Promise<void>,
  onError: (error: Error) => void,
): Backend {
  const processor = (job: { name: string }) => work(job.name);
  const tuning = {
    concurrency,
    lockDuration: 15 * SECOND_MS,
    stalledInterval: 15 * SECOND_MS,
    runRetryDelay: SECOND_MS,
  };

  function onRedis(url: string) {
    const clients: Redis[] = [];
    // BullMQ makes a second client from the first, and can leave it reconnecting after it has closed.
    class Tracked extends Redis {
      override duplicate(override?: Partial<RedisOptions>): Redis {
        return track(super.duplicate(override));
      }
    }
    function track(client: Redis): Redis {
      clients.push(client.on('error', onError));
      return client;
    }
    const connection = track(new Tracked(url, { maxRetriesPerRequest: null, disconnectTimeout: 100 }));
    const options = { connection, prefix: `gpuledger:{${ledgerId}}` };
    return {
      // Nothing reads BullMQ's stream of events.
      queue: new Queue(QUEUE, { ...options, streams: { events: { maxLen: 100 } } }),
      worker: new Worker(QUEUE, processor, { ...options, ...tuning }),
      disconnect() {
        for (const client of clients) client.disconnect();
      },
    };
  }

  function onPostgres() {
    const sockets = new Set<Socket>();
    const stream = () => {
      const socket = new Socket().once('close', () => sockets.delete(socket));
      sockets.add(socket);
      return socket;
    };
    const url = new URL(databaseUrl);
    // So that sslmode means to this driver what it means to psql, and to the ledger's driver.
    url.searchParams.set('uselibpqcompat', 'true');
    const connection = { connectionString: url.href, schema: QUEUE_SCHEMA, migrate: true, max: 3, stream };
    const classes = withBackend(createPostgresBackend);
    return {
      queue: new classes.Queue(QUEUE, { connection }),
      worker: new classes.Worker(QUEUE, processor, { connection, ...tuning }),
      disconnect() {
        for (const socket of sockets) socket.destroy();
      },
    };
  }

  const { queue, worker, disconnect } = redisUrl ? onRedis(redisUrl) : onPostgres();
  const emitters: NodeJS.EventEmitter[] = [queue, worker];
  for (const emitter of emitters) emitter.on('error', onError);
  return {
    queue,
    drain: () => worker.close(),
    destroy() {
      void Promise.allSettled([worker.close(true), queue.close()]);
      disconnect();
    },
  };
}
