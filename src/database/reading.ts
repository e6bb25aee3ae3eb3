/** The database as one reader sees it, with limits on what that reader can cost. */
import type { SQL } from 'drizzle-orm';
import { PgDatabase, PgDialect } from 'drizzle-orm/pg-core';
import { PgRemoteSession, type RemoteCallback } from 'drizzle-orm/pg-proxy';
import type { PostgresJsQueryResultHKT } from 'drizzle-orm/postgres-js';
import pLimit, { type LimitFunction } from 'p-limit';
import type { ReservedSql } from 'postgres';
import { UsageError } from '../model/errors.ts';
import type { Fields } from '../model/values.ts';
import type { Pool } from './connect.ts';
import { SET_FOR_TRANSACTION } from './session.ts';

const ROWS_PER_BATCH = 1000;

interface ReadingLimits {
  /** When this aborts, the running queries are cancelled and no more are sent. */
  signal?: AbortSignal;
  /** The most memory that the rows of all its queries may take together. Streamed rows do not count. */
  maxBytes?: number;
  /** The most queries that may run at once. The others wait, and are run in order. */
  queriesAtOnce?: number;
}

/** Estimates the memory that a value takes in V8, where even a number or a date is an object of its own. */
function bytesOf(value: unknown): number {
  if (typeof value === 'string') return 24 + value.length;
  if (value instanceof Date) return 104;
  if (typeof value !== 'object' || value === null) return 16;
  return Object.values(value).reduce((sum: number, field) => sum + bytesOf(field), 48);
}

/** Drizzle has already turned the values into what the driver takes. */
type DriverParameters = Parameters<RemoteCallback>[1];

const dialect = new PgDialect();

export class Reading extends PgDatabase<PostgresJsQueryResultHKT> {
  readonly #client: Pool['$client'];
  readonly #signal: AbortSignal;
  readonly #inTurn: LimitFunction;
  #bytesLeft: number;

  constructor(pool: Pool, limits: ReadingLimits = {}) {
    const { signal = new AbortController().signal, maxBytes = Infinity, queriesAtOnce = Infinity } = limits;
    // Drizzle builds each query, and then hands it to this function to run.
    const run = async (text: string, parameters: unknown[], method: 'all' | 'execute') => ({
      rows: await this.#load(text, parameters, method === 'all'),
    });
    super(dialect, new PgRemoteSession(run, dialect, undefined), undefined);
    this.#client = pool.$client;
    this.#signal = signal;
    this.#inTurn = pLimit(queriesAtOnce);
    this.#bytesLeft = maxBytes;
  }

  /** Waits until another query may run, and returns the function that ends its turn. */
  #takeTurn(): Promise<() => void> {
    return new Promise((begin) => this.#inTurn(() => new Promise<void>((end) => begin(end))));
  }

  /** A query that may be cancelled needs a connection to itself, or another reader's query could be hit in its place. */
  async #reserve() {
    const endTurn = await this.#takeTurn();
    let connection: ReservedSql | undefined;
    async function release(): Promise<void> {
      // The pool closes a connection whose transaction could not be ended.
      await connection?.unsafe('rollback').catch(() => {});
      connection?.release();
      endTurn();
    }
    try {
      connection = await this.#client.reserve().signal(this.#signal);
      await connection.unsafe(`begin read only; ${SET_FOR_TRANSACTION}`);
      return { connection, release };
    } catch (error) {
      await release();
      throw error;
    }
  }

  async #load(text: string, parameters: DriverParameters, asArrays: boolean): Promise<unknown[]> {
    const { connection, release } = await this.#reserve();
    const rows: unknown[] = [];
    try {
      const query = connection.unsafe(text, parameters).signal(this.#signal);
      if (asArrays) query.values();
      await query.forEach((row) => {
        if (this.#bytesLeft < 0) return;
        rows.push(row);
        this.#bytesLeft -= bytesOf(row);
        if (this.#bytesLeft < 0) query.cancel().catch(() => {});
      });
    } catch (error) {
      if (this.#bytesLeft >= 0) throw error;
    } finally {
      await release();
    }
    if (this.#bytesLeft >= 0) return rows;
    throw new UsageError('That is too much for one answer. Choose a shorter window, or more filters.');
  }

  /**
   * Fetches a query's rows as they are used, so that any number of them take the same memory. The query starts when the
   * first row is asked for, and holds a connection until the last was read or the generator is closed.
   */
  async *stream<Row extends Fields>(query: SQL): AsyncGenerator<Row, void> {
    const built: { sql: string; params: DriverParameters } = dialect.sqlToQuery(query);
    const { connection, release } = await this.#reserve();
    const cursor = connection.unsafe<Row[]>(built.sql, built.params).signal(this.#signal);
    // The driver does not apply the pool's timeout to a cursor, so it is applied here to the wait for each batch.
    const timeoutMs = 1000 * this.#client.options.query_timeout;
    const startTimer = () => (timeoutMs > 0 ? setTimeout(() => cursor.cancel().catch(() => {}), timeoutMs) : undefined);
    let timer = startTimer();
    try {
      for await (const batch of cursor.cursor(ROWS_PER_BATCH)) {
        clearTimeout(timer);
        yield* batch;
        timer = startTimer();
      }
    } finally {
      clearTimeout(timer);
      await release();
    }
  }
}
