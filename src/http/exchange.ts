/** One request and its whole answer, within a timeout and within one origin. */
import type { Dispatcher } from 'undici';
import { formatDuration } from '../model/duration.ts';
import { codeOf, messageOf, PollError } from '../model/errors.ts';
import { RELEASE } from '../settings/release.ts';
import { ACCEPTED_ENCODINGS, type Body, readBody } from './body.ts';
import { dispatch, type ReceivedHeaders } from './dispatch.ts';
import { MAX_REDIRECTS } from './limits.ts';

export const USER_AGENT = `gpuledger/${RELEASE}`;

export interface Request {
  method: 'GET' | 'POST';
  url: URL;
  headers: Record<string, string>;
  body?: string;
}

export interface ExchangeOptions {
  dispatcher: Dispatcher;
  timeoutMs: number;
  signal: AbortSignal;
  /** Called for the request, and again for each redirect that is followed. */
  onSend(): void;
}

interface Exchanged {
  response: { ok: boolean; status: number; headers: ReceivedHeaders };
  body: Body;
}

/** Names a request in a message. It leaves out the query, which can be long. */
export const describeRequest = ({ method, url }: Pick<Request, 'method' | 'url'>): string =>
  `${method} ${url.pathname}`;

export async function exchange(request: Request, options: ExchangeOptions): Promise<Exchanged> {
  const what = describeRequest(request);
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, options.timeoutMs);
  options.signal.addEventListener('abort', abort);
  try {
    return await followRedirects(request, { ...options, signal: controller.signal });
  } catch (error) {
    if (error instanceof PollError) throw error;
    if (!controller.signal.aborted) throw new PollError('network', `${what} failed: ${explain(error)}`);
    const advice = 'If the API is only slow, raise timeout and stale_after.';
    throw new PollError('timeout', `${what} took more than ${formatDuration(options.timeoutMs)}. ${advice}`);
  } finally {
    clearTimeout(timer);
    options.signal.removeEventListener('abort', abort);
  }
}

function explain(error: unknown): string {
  const isAboutCertificate = /CERT|SSL|UNABLE_TO_VERIFY/.test(codeOf(error) ?? '');
  const advice = isAboutCertificate
    ? 'Check base_url, ca_file and any client certificate.'
    : 'Check base_url, the network and any proxy.';
  return `${messageOf(error).trim()}. ${advice}`;
}

/** undici would follow a redirect to another origin with any key that is not in `Authorization`. */
async function followRedirects(request: Request, { dispatcher, signal, onSend }: ExchangeOptions): Promise<Exchanged> {
  const what = describeRequest(request);
  const { method, body: sentBody } = request;
  const sentHeaders = { 'user-agent': USER_AGENT, 'accept-encoding': ACCEPTED_ENCODINGS, ...request.headers };
  let { url } = request;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    onSend();
    const sent = { origin: url.origin, path: url.pathname + url.search, method, headers: sentHeaders, body: sentBody };
    const { status, headers, location, chunks } = await dispatch(dispatcher, sent, signal, what);
    if (!location) {
      const body = await readBody(chunks, headers.get('content-encoding'), what);
      return { response: { ok: status >= 200 && status < 300, status, headers }, body };
    }
    url = withinOrigin(location, url, `${what} redirects`);
  }
  throw new PollError('redirect', `${what} redirects more than ${MAX_REDIRECTS} times. Check base_url.`);
}

/** Resolves an address that an answer has given. The key goes with every request, so no other origin is asked. */
export function withinOrigin(address: string, from: URL, whatHappened: string): URL {
  const url = URL.parse(address, from.href);
  if (url?.origin === from.origin && !url.username && !url.password) return url;
  throw new PollError(
    'redirect',
    `${whatHappened} to ${url?.origin ?? 'a broken address'}, which is not given the key. If you trust it, make it base_url.`,
  );
}
