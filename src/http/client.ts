import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { formatDuration } from '../model/duration.ts';
import { type ErrorKind, PollError } from '../model/errors.ts';
import type { RawAnswer, Send } from './answer-log.ts';
import { type Body, parseJson } from './body.ts';
import type { Connections } from './connections.ts';
import type { Credentials, Login } from './credentials.ts';
import { describeRequest, type ExchangeOptions, exchange, type Request, withinOrigin } from './exchange.ts';
import { reportsError } from './explanation.ts';
import type { Answer, Http, RequestOptions, TextAnswer } from './http.ts';
import { type Pacing, retryAfterMs } from './pacer.ts';
import { ReadBudget } from './read-budget.ts';
import { hideSecrets, isUnmistakable } from './secrets.ts';
import { StatusError } from './status-error.ts';

const RETRIES = { retries: 3, minTimeout: 200, factor: 2, randomize: true };
const WORTH_RETRYING = new Set<ErrorKind>(['network', 'timeout', 'rate_limited', 'server']);
/**
 * An optional request may take this share of the poll's time. That leaves room for a second reading, and lets the
 * next poll finish before this one is stale.
 */
const OPTIONAL_SHARE = 0.4;
/** Extra requests end once this share of the poll's time is over, which leaves the rest for a second reading. */
const EXTRA_SHARE = 0.5;

export interface Reply {
  response: Pick<Response, 'ok' | 'status'> & Pick<Answer, 'headers'>;
  body: Body;
}

/** Makes one attempt at a request, and throws `PollError` if no whole answer comes. The answer may repeat the `secrets`. */
export type Transport = (request: Request, options: ExchangeOptions & { secrets: string[] }) => Promise<Reply>;

/** How to reach one source. It outlives polls. */
export interface Endpoint {
  baseUrl: string;
  /** The settings have left `base_url` as it is, so a request may go to another of the provider's hosts. */
  isDefaultAddress?: boolean;
  credentials: Credentials;
  connections: Connections;
  timeoutMs: number;
  pacer: Pacing;
  /** The default is `exchange`, which asks over the network. */
  transport?: Transport;
  /** How often a failed request is sent again. Set it to 0 where the answer cannot change, as in a replay. */
  retries?: number;
}

/** The client of one poll. It authenticates, paces and retries every request, and keeps the poll within its limits. */
export class PollClient implements Http {
  requests = 0;
  readonly #endpoint: Endpoint;
  readonly #signal: AbortSignal;
  readonly #deadlineAt: number;
  readonly #optionalLimitMs: number;
  readonly #extrasEndAt: number;
  #budget = new ReadBudget();
  /** Sends a request with the source's credentials, pacing and retries, and leaves its answer unread. */
  readonly send: Send = (request, options) => this.#authenticated(request, options);
  #sendForReading = this.send;

  /** `signal` aborts with a `PollError` when the poll's deadline passes, or when the worker stops. */
  constructor(endpoint: Endpoint, signal: AbortSignal, deadlineMs: number) {
    this.#endpoint = endpoint;
    this.#signal = signal;
    this.#deadlineAt = performance.now() + deadlineMs;
    this.#optionalLimitMs = OPTIONAL_SHARE * deadlineMs;
    this.#extrasEndAt = performance.now() + EXTRA_SHARE * deadlineMs;
  }

  /** Renews the budget, for another pass through the feed. Its requests go through `send`, if that is given. */
  beginReading(send = this.send): void {
    this.#sendForReading = send;
    this.#budget = new ReadBudget();
  }

  async getJson(path: string, options?: RequestOptions): Promise<unknown> {
    return (await this.request(path, options)).json;
  }

  async getText(path: string, options?: RequestOptions): Promise<string> {
    return (await this.requestText(path, options)).text;
  }

  async requestText(path: string, options: RequestOptions = {}): Promise<TextAnswer> {
    const request = this.#requestFor(path, { ...options, headers: { accept: '*/*', ...options.headers } });
    return this.#ask(request, options);
  }

  async request(path: string, options: RequestOptions = {}): Promise<Answer> {
    const request = this.#requestFor(path, options);
    return requireJson(await this.#ask(request, options), request);
  }

  async *pages(
    path: string,
    nextLink: (page: Answer) => unknown,
    options: RequestOptions = {},
  ): AsyncIterable<TextAnswer> {
    const request = this.#requestFor(path, options);
    const what = describeRequest(request);
    for (const asked = new Set<string>(); ; ) {
      asked.add(request.url.href);
      const page = requireJson(await this.#ask(request, options), request);
      yield page;
      const link = nextLink(page);
      if (!link) return;
      request.url = withinOrigin(String(link), request.url, `${what} links its next page`);
      if (asked.has(request.url.href)) throw new PollError('bad_response', `The pages of ${what} go round in a loop.`);
      this.#budget.takePage(path);
    }
  }

  #requestFor(path: string, { query = {}, headers, json, form, body: text, origin }: RequestOptions): Request {
    this.#budget.takePage(path);
    const { baseUrl, isDefaultAddress } = this.#endpoint;
    const url = new URL((origin && isDefaultAddress ? origin : baseUrl) + path);
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
    }
    const get: Request = { method: 'GET', url, headers: { accept: 'application/json', ...headers } };
    if (text !== undefined) return { ...get, method: 'POST', body: text };
    if (!json && !form) return get;
    const type = json ? 'application/json' : 'application/x-www-form-urlencoded';
    const body = json ? JSON.stringify(json) : String(new URLSearchParams(form));
    return { method: 'POST', url, headers: { ...get.headers, 'content-type': type }, body };
  }

  async #ask(request: Request, options: RequestOptions): Promise<TextAnswer> {
    return this.#read(await this.#sendForReading(request, options), request, options);
  }

  #read({ headers, body, secrets }: RawAnswer, request: Request, options: RequestOptions): TextAnswer {
    const text = hideSecrets(body.text, secrets);
    const json = parseJson(text, describeRequest(request));
    this.#budget.takeAnswer(json, body.bytes, options.isDiscardedAfterUse ?? false);
    return { headers, json, text };
  }

  async #authenticated(request: Request, options: RequestOptions, mayRenew = true): Promise<RawAnswer> {
    const { credentials = this.#endpoint.credentials } = options;
    const login: Login = async (path, body) => {
      const loginRequest = this.#requestFor(path, body);
      const answer = this.#read(await this.#withRetries(loginRequest, {}), loginRequest, {});
      return requireJson(answer, loginRequest).json;
    };
    const headers = { ...request.headers, ...(await credentials.headers(login, this.#signal)) };
    try {
      return await this.#withRetries({ ...request, headers }, options);
    } catch (error) {
      const isRefused = error instanceof StatusError && error.status === 401;
      if (isRefused && mayRenew && credentials.renew?.()) return this.#authenticated(request, options, false);
      throw error;
    }
  }

  async #withRetries(request: Request, options: RequestOptions): Promise<RawAnswer> {
    const { pacer, timeoutMs, retries = RETRIES.retries } = this.#endpoint;
    const signal = this.#signal;
    if (pacer.pausedForMs > 0 && performance.now() + pacer.pausedForMs >= this.#deadlineAt) {
      const wait = formatDuration(pacer.pausedForMs);
      throw new PollError('rate_limited', `The API asked for no requests for another ${wait}. Raise interval.`);
    }
    let giveUpAt = options.isExtra ? this.#extrasEndAt : Number.POSITIVE_INFINITY;
    if (performance.now() + pacer.pausedForMs >= giveUpAt) {
      throw new PollError('timeout', `The poll had no time left for ${describeRequest(request)}.`);
    }
    const attempt = () => {
      // An optional request's time counts from its first attempt, so that waiting behind others does not use it up.
      if (options.isOptional) giveUpAt = Math.min(giveUpAt, performance.now() + this.#optionalLimitMs);
      return this.#attempt(request, Math.min(timeoutMs, Math.max(1, giveUpAt - performance.now())), options);
    };
    try {
      return await pRetry(() => pacer.run(attempt, signal), {
        ...RETRIES,
        retries,
        signal,
        shouldRetry: ({ error }) => this.#waitForRetry(error, Math.min(giveUpAt, this.#deadlineAt)),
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

  async #attempt(request: Request, timeoutMs: number, options: RequestOptions): Promise<RawAnswer> {
    const { credentials = this.#endpoint.credentials } = options;
    const { connections, pacer, transport = exchange } = this.#endpoint;
    const what = describeRequest(request);
    const signature = await credentials.sign?.(request, this.#signal);
    const { suspectedSecrets = [] } = credentials;
    const signed = { ...request, headers: { ...request.headers, ...signature } };
    const { response, body } = await transport(signed, {
      dispatcher: connections.dispatcher,
      timeoutMs,
      signal: this.#signal,
      onSend: () => this.requests++,
      secrets: [...credentials.secrets(), ...suspectedSecrets],
    });

    const { ok, status, headers } = response;
    const secrets = credentials.secrets().filter((secret) => !ok || isUnmistakable(secret));
    if (suspectedSecrets.length > 0 && (!ok || reportsError(parseJson(body.text, what)))) {
      secrets.push(...suspectedSecrets);
    }
    if (ok) return { headers, body, secrets };

    const text = hideSecrets(body.text, secrets);
    const json = parseJson(text, what);
    const waitMs = retryAfterMs(headers) || retryAfterMs(headers, options.retryAfterHeader);
    const meantStatus = options.meantStatus?.(text) ?? status;
    // A server that is too busy for an extra may still answer what the next poll needs.
    if (meantStatus === 429 && !options.isExtra) pacer.pause(waitMs);
    throw new StatusError(what, status, json ?? text, credentials.advice, waitMs, meantStatus);
  }
}

function requireJson(answer: TextAnswer, request: Request): TextAnswer {
  if (answer.json !== undefined) return answer;
  const found = /^\s*</.test(answer.text) ? 'an HTML page' : 'broken or cut-off JSON';
  throw new PollError(
    'bad_response',
    `${describeRequest(request)} answered with ${found}. Check base_url, and any proxy in between.`,
  );
}
