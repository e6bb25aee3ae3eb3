import type { Logger } from 'drizzle-orm';
import type { PgDatabase } from 'drizzle-orm/pg-core';
import { drizzle, type PostgresJsQueryResultHKT } from 'drizzle-orm/postgres-js';
import postgres from 'postgres';
import { codeOf } from '../model/errors.ts';
import { WRITER } from '../settings/release.ts';
import { withOwnSettings } from './session.ts';

/** A pool or a transaction. */
export type Database = PgDatabase<PostgresJsQueryResultHKT>;
export type Pool = ReturnType<typeof connect>;

interface PoolOptions {
  size?: number;
  /** With 0, a query may take any time. */
  queryTimeoutSeconds?: number;
  /** Whether arrays of enums and domains are parsed. The driver looks those up on one connection more than `size`. */
  parsesCustomTypes?: boolean;
  logger?: Logger;
}

const BIGINT = 20;
const NUMERIC = 1700;
const NUMERIC_ARRAY = 1231;
const TIMESTAMPTZ = 1184;

/** Digits that a JavaScript number would lose stay text. */
function parseNumber(digits: string): number | string {
  const number = Number(digits);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : digits;
}

/**
 * Numbers arrive as numbers and times as dates, in raw queries too. No state is kept in sessions, so a transaction
 * pooler may sit in between. `$client` is the bare driver, whose statements run with the server's settings.
 */
export function connect(url: string, options: PoolOptions = {}) {
  const { size = 4, queryTimeoutSeconds = 0, parsesCustomTypes = false, logger } = options;
  const client = postgres(url, {
    max: size,
    prepare: false,
    // PgBouncer can lose track of transactions that are sent without waiting, and give one the answer of another.
    max_pipeline: 1,
    fetch_types: parsesCustomTypes,
    connect_timeout: 10,
    idle_timeout: 20,
    query_timeout: queryTimeoutSeconds,
    backoff: () => 0.5,
    onnotice: () => {},
    connection: { application_name: WRITER },
    types: { number: { to: NUMERIC, from: [BIGINT, NUMERIC], serialize: String, parse: parseNumber } },
  });
  const { parsers, serializers } = client.options;
  const parseTime = parsers[TIMESTAMPTZ];
  const serializeTime = serializers[TIMESTAMPTZ];
  const db = drizzle(withOwnSettings(client), { logger });
  // Drizzle has just replaced these with functions that pass text through.
  Object.assign(parsers, { [TIMESTAMPTZ]: parseTime });
  Object.assign(serializers, { [TIMESTAMPTZ]: serializeTime });
  delete parsers[NUMERIC_ARRAY];
  return Object.assign(db, { $client: client });
}

export const disconnect = (pool: Pool): Promise<void> => pool.$client.end({ timeout: 2 });

/** Runs `work` on a pool of its own. */
export async function withPool<Result>(url: string, work: (pool: Pool) => Promise<Result>): Promise<Result> {
  const pool = connect(url, { parsesCustomTypes: true });
  try {
    return await work(pool);
  } finally {
    await disconnect(pool);
  }
}

/** Whether waiting may help: the server is unreachable, silent, restarting, full or briefly read-only. */
export const isUnavailable = (error: unknown): boolean =>
  /^(E(?!RR_)[A-Z_]+|CONNECT.*|.*_TIMEOUT|CANCEL_UNANSWERED|(08|53|57)...|25006)$/.test(codeOf(error) ?? '');

/** Whether the server, the database or the login has no connection left to give. */
export const isOutOfConnections = (error: unknown): boolean => codeOf(error) === '53300';

export const isReadOnly = (error: unknown): boolean => codeOf(error) === '25006';

/** Whether the server answers, and yet is full or read-only. */
export const refusesWrites = (error: unknown): boolean => /^(53100|25006)$/.test(codeOf(error) ?? '');

/** Whether the error is about reaching the server or logging in to it, and not about a statement. */
export const isConnectionError = (error: unknown): boolean =>
  /^(E(?!RR_)[A-Z_]+|CONNECT.*|(08|28|3D)...|53300|57P0.)$|CERT|TLS|SSL/.test(codeOf(error) ?? '');
