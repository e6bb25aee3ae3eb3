import type { Source } from '../../collectors/source.ts';
import type { Transport } from '../../http/client.ts';
import type { Credentials, Login } from '../../http/credentials.ts';
import { exchange, type Request } from '../../http/exchange.ts';
import { MAX_READING_BYTES } from '../../http/limits.ts';
import { type ErrorKind, PollError } from '../../model/errors.ts';

export interface RecordedAnswer {
  status: number;
  /** Only the headers that were asked for are kept, as the others include cookies. */
  headers: Record<string, string>;
  text: string;
}

interface Sent {
  request: Request;
  /** The request's path after `base_url`, without its query. */
  path: string;
  isLogin: boolean;
}

export type Exchange = Sent & (RecordedAnswer | { failure: ErrorKind });

/** Holds what one feed was answered, in memory and with its secrets still in it. */
export class Recording {
  /** Poll this in place of the source that was given. */
  readonly source: Source;
  /** The secrets that the source used. A token can be replaced during a poll, so they are noted at each request. */
  readonly secrets = new Set<string>();
  readonly #exchanges = new Map<string, Exchange>();
  readonly #loginUrls = new Set<string>();
  #bytes = 0;

  constructor(source: Source) {
    const { baseUrl, credentials, transport = exchange } = source.endpoint;
    const endpoint = {
      ...source.endpoint,
      credentials: this.#notingLogins(credentials, baseUrl),
      transport: this.#recording(transport, baseUrl),
    };
    this.source = { ...source, endpoint };
  }

  /** A request that was sent several times is here once, with its last answer. */
  get exchanges(): Exchange[] {
    return [...this.#exchanges.values()];
  }

  /** A poll can read more than fits in memory at once. Such a recording lacks its last answers. */
  get isTooLarge(): boolean {
    return this.#bytes > MAX_READING_BYTES;
  }

  #notingLogins(credentials: Credentials, baseUrl: string): Credentials {
    const noting =
      (login: Login): Login =>
      (path, body) => {
        this.#loginUrls.add(new URL(baseUrl + path).href);
        for (const [name, value] of Object.entries('json' in body ? body.json : body.form)) {
          if (name !== 'grant_type') this.secrets.add(String(value));
        }
        return login(path, body);
      };
    return { ...credentials, headers: (login, ...others) => credentials.headers(noting(login), ...others) };
  }

  #recording(transport: Transport, baseUrl: string): Transport {
    return async (request, options) => {
      for (const secret of options.secrets) this.secrets.add(secret);
      const key = JSON.stringify([request.method, request.url, request.body]);
      const sent = { request, path: pathAfter(baseUrl, request.url), isLogin: this.#loginUrls.has(request.url.href) };
      try {
        const { response, body } = await transport(request, options);
        const { ok, status } = response;
        const headers: Record<string, string> = {};
        this.#bytes += body.bytes;
        if (!this.isTooLarge) this.#exchanges.set(key, { ...sent, status, headers, text: body.text });
        const get = (name: string) => {
          const value = response.headers.get(name);
          // A case's server says that a body is JSON, unless the case says otherwise.
          if (value !== null || /^content-type$/i.test(name)) headers[name.toLowerCase()] = value ?? '';
          return value;
        };
        return { response: { ok, status, headers: { get } }, body };
      } catch (error) {
        // When a poll's time is up, its requests fail for that reason, whatever the transport says.
        const cause: unknown = options.signal.aborted ? options.signal.reason : error;
        if (cause instanceof PollError) this.#exchanges.set(key, { ...sent, failure: cause.kind });
        throw error;
      }
    };
  }
}

/** A request to another of the provider's hosts has nothing of `base_url` in it. */
function pathAfter(baseUrl: string, url: URL): string {
  const base = new URL(baseUrl).href.replace(/\/$/, '');
  const address = url.href.replace(/\?.*/, '');
  return (address.startsWith(base) ? address.slice(base.length) : url.pathname) || '/';
}
