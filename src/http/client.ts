import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { formatDuration } from '../model/duration.ts';
import { type ErrorKind, messageOf, PollError } from '../model/errors.ts';
import { parseJson, readBody } from './body.ts';
import { MAX_REDIRECTS } from './limits.ts';
import type { Pacer } from './pacer.ts';
import { Allowance } from './read-budget.ts';
import { retryAfterMs } from './retry-after.ts';
import { StatusError } from './status-error.ts';

const RETRIES = { retries: 3, minTimeout: 200, factor: 2, randomize: true };
const WORTH_RETRYING = new Set<ErrorKind>(['network', 'timeout', 'rate_limited', 'server']);
/** Of the deadline. It leaves room for a second reading, and lets the next poll finish before this one is stale. */
const DISPENSABLE_SHARE = 0.4;
/** A shorter key could be an ordinary word, and hiding it would damage the data. */
const SHORTEST_HIDDEN_IN_DATA = 12;

/** How to reach one source. */
export interface Endpoint {
  baseUrl: string;
  authHeader: string;
  key: string;
  /** Which key to check, and which scope it needs. */
  keyAdvice: string;
  timeoutMs: number;
  pacer: Pacer;
}

export type Query = Record<string, string | number | readonly string[] | undefined>;

export interface RequestOptions {
  query?: Query;
  headers?: Record<string, string>;
  /** The poll can do without this answer, so it must not use up the poll's time. */
  isDispensable?: boolean;
}

/** What a collector is handed. It throws `PollError`. */
export interface Http {
  getJson(path: string, options?: RequestOptions): Promise<unknown>;
}

/** The client of one poll. Its signal aborts, with a `PollError`, at the deadline or when the worker stops. */
export class GuardedClient implements Http {
  requests = 0;
  readonly #endpoint: Endpoint;
  readonly #signal: AbortSignal;
  readonly #deadline: number;
  readonly #dispensableMs: number;
  #allowance = new Allowance();

  constructor(endpoint: Endpoint, signal: AbortSignal, deadlineMs: number) {
    this.#endpoint = endpoint;
    this.#signal = signal;
    this.#deadline = performance.now() + deadlineMs;
    this.#dispensableMs = DISPENSABLE_SHARE * deadlineMs;
  }

  /** Renews the allowance, for another pass through the feed. */
  beginReading(): void {
    this.#allowance = new Allowance();
  }

  async getJson(path: string, { query = {}, headers = {}, isDispensable }: RequestOptions = {}): Promise<unknown> {
    const { baseUrl, pacer, timeoutMs } = this.#endpoint;
    const signal = this.#signal;
    this.#allowance.takePage(path);
    const url = new URL(baseUrl + path);
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
    }
    if (pacer.pausedForMs > 0 && performance.now() + pacer.pausedForMs >= this.#deadline) {
      const wait = formatDuration(pacer.pausedForMs);
      throw new PollError('rate_limited', `The API asked for no requests for another ${wait}. Raise interval.`);
    }
    let giveUpAt = Number.POSITIVE_INFINITY;
    const attempt = () => {
      // From its first turn, as the wait for that is no fault of its own.
      if (isDispensable) giveUpAt = Math.min(giveUpAt, performance.now() + this.#dispensableMs);
      return this.#attempt(url, headers, Math.min(timeoutMs, Math.max(1, giveUpAt - performance.now())));
    };
    try {
      return await pRetry(() => pacer.run(attempt, signal), {
        ...RETRIES,
        signal,
        shouldRetry: ({ error }) => this.#waitForRetry(error, Math.min(giveUpAt, this.#deadline)),
      });
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    }
  }

  async #waitForRetry(error: Error, giveUpAt: number): Promise<boolean> {
    if (!(error instanceof PollError && WORTH_RETRYING.has(error.kind))) return false;
    const waitMs = error instanceof StatusError ? error.retryAfterMs : 0;
    if (performance.now() + waitMs + RETRIES.minTimeout >= giveUpAt) return false;
    await sleep(waitMs, undefined, { signal: this.#signal });
    return true;
  }

  async #attempt(url: URL, headers: Record<string, string>, timeoutMs: number): Promise<unknown> {
    const { key, keyAdvice, pacer } = this.#endpoint;
    const what = `GET ${url.pathname}`;
    const { response, body } = await this.#exchange(url, headers, what, timeoutMs);

    const text = new TextDecoder().decode(body);
    const hidesKey = !response.ok || key.length >= SHORTEST_HIDDEN_IN_DATA;
    const json = parseJson(hidesKey ? text.replaceAll(key, '[key]') : text, what);
    if (!response.ok) {
      const waitMs = retryAfterMs(response.headers);
      if (response.status === 429) pacer.pause(waitMs);
      throw new StatusError(what, response.status, json, keyAdvice, waitMs);
    }
    this.#allowance.takeAnswer(json, body.length);
    if (json !== undefined) return json;
    const found = /^\s*</.test(text) ? 'an HTML page' : 'broken or cut-off JSON';
    throw new PollError('bad_response', `${what} answered with ${found}. Check base_url, and any proxy in between.`);
  }

  /** One request and its whole body, within the timeout. */
  async #exchange(url: URL, headers: Record<string, string>, what: string, timeoutMs: number) {
    const request = new AbortController();
    const abort = () => request.abort();
    const timer = setTimeout(abort, timeoutMs);
    this.#signal.addEventListener('abort', abort);
    try {
      const response = await this.#follow(url, headers, request.signal, what);
      return { response, body: await readBody(response, what) };
    } catch (error) {
      if (error instanceof PollError) throw error;
      throw request.signal.aborted
        ? new PollError(
            'timeout',
            `${what} took more than ${formatDuration(timeoutMs)}. If the API is only slow, raise timeout and stale_after.`,
          )
        : new PollError('network', `${what} failed: ${messageOf(error)}. Check base_url and the network.`);
    } finally {
      clearTimeout(timer);
      this.#signal.removeEventListener('abort', abort);
    }
  }

  /** fetch would follow a redirect to another origin with any key that is not in `Authorization`. */
  async #follow(first: URL, headers: Record<string, string>, signal: AbortSignal, what: string): Promise<Response> {
    const { authHeader, key } = this.#endpoint;
    const credential = authHeader.toLowerCase() === 'authorization' ? `Bearer ${key}` : key;
    const allHeaders = { ...headers, accept: 'application/json', 'user-agent': 'gpuledger', [authHeader]: credential };
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      this.requests++;
      const response = await fetch(url, { headers: allHeaders, redirect: 'manual', signal });
      const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!location) return response;
      await response.body?.cancel();
      url = new URL(location, url);
      if (url.origin !== first.origin) {
        throw new PollError(
          'redirect',
          `${what} redirects to ${url.origin}, which is not given the key. If you trust it, make it base_url.`,
        );
      }
    }
    throw new PollError('redirect', `${what} redirects more than ${MAX_REDIRECTS} times. Check base_url.`);
  }
}
