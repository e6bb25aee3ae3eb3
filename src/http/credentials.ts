/** The ways in which a source proves who is asking. */
import { SECOND_MS } from '../model/duration.ts';
import { messageOf, PollError } from '../model/errors.ts';
import { fields, fitsInHeader, positive } from '../model/values.ts';
import type { Request } from './exchange.ts';

/** Reads a secret anew, as its file may have been rotated. It throws `PollError` if there is none to be had. */
export type Secret = () => string;

/**
 * Calls `read` now, so that a mistake stops start-up. The function that it returns reads again, as files are rotated
 * under a running worker, and then a mistake fails only the poll.
 */
export function checkedNowAndLater<Value>(read: () => Value): () => Value {
  read();
  return () => {
    try {
      return read();
    } catch (error) {
      throw new PollError('auth', messageOf(error));
    }
  };
}

/** Sends a POST that carries these secrets, without the source's credentials, and returns the JSON of the answer. */
export type Login = (path: string, body: { json: object } | { form: Record<string, string> }) => Promise<unknown>;

export interface Credentials {
  /** What to tell someone whose request was refused. */
  advice: string;
  /** Returns the headers for the next request. `signal` aborts when the poll must end. */
  headers(login: Login, signal: AbortSignal): Promise<Record<string, string>>;
  /** Returns the headers that sign a request. It is called for each attempt, as a signature holds the time. */
  sign?(request: Request, signal: AbortSignal): Promise<Record<string, string>>;
  /** Returns what must be hidden if an answer repeats it. */
  secrets(): string[];
  /** These may be no secrets. Hiding them in data could damage it, so they are hidden only in an error. */
  suspectedSecrets?: string[];
  /** Called after a 401. Returns true if the same request may succeed with new headers. */
  renew?(): boolean;
}

export const NO_CREDENTIALS: Credentials = {
  advice: 'This API should need no key, so check base_url and any proxy.',
  headers: async () => ({}),
  secrets: () => [],
};

export interface KeyHeader {
  name: string;
  /** The word before the key, or empty text for none. By default `Authorization` has Bearer, and any other header none. */
  scheme?: string;
  /** With this, the key is that user's password, and is sent by HTTP's basic authentication. */
  user?: string;
}

export function apiKey(header: KeyHeader, readKey: Secret, advice: string): Credentials {
  const scheme = header.scheme ?? (header.name.toLowerCase() === 'authorization' ? 'Bearer' : '');
  const encoded = (password: string) => Buffer.from(`${header.user}:${password}`).toString('base64');
  let lastKeys: string[] = [];
  return {
    advice,
    async headers() {
      const key = readKey();
      // An answer to a request that was sent just before a rotation may still repeat the key before this one.
      lastKeys = [...new Set([key, ...lastKeys])].slice(0, 2);
      if (header.user) return { [header.name]: `Basic ${encoded(key)}` };
      return { [header.name]: scheme ? `${scheme} ${key}` : key };
    },
    secrets: () => (header.user ? [...lastKeys.map(encoded), ...lastKeys] : lastKeys),
  };
}

export interface TokenEndpoint {
  path: string;
  /** The standard asks for a form, but some APIs take only JSON. */
  encoding: 'form' | 'json';
}

const DEFAULT_TOKEN_SECONDS = 300;
/** A token is replaced once this share of its life has passed. */
const TOKEN_USE = 0.8;

/** OAuth 2's client credentials. One token serves all the source's requests until it is about to run out. */
export function oauthClient(endpoint: TokenEndpoint, readId: Secret, readSecret: Secret, advice: string): Credentials {
  let token: { value: Promise<string>; expiresAt: number } | undefined;
  let secrets: string[] = [];

  async function fetchToken(login: Login): Promise<string> {
    const client_secret = readSecret();
    secrets = [client_secret];
    const grant = { grant_type: 'client_credentials', client_id: readId(), client_secret };
    const answer = fields(await login(endpoint.path, endpoint.encoding === 'json' ? { json: grant } : { form: grant }));
    const value = answer.access_token;
    if (typeof value !== 'string' || !fitsInHeader(value)) {
      throw new PollError('bad_response', `POST ${endpoint.path} answered with no access token. Check base_url.`);
    }
    const lifeMs = (positive(answer.expires_in) ?? DEFAULT_TOKEN_SECONDS) * SECOND_MS;
    token = { value: Promise.resolve(value), expiresAt: performance.now() + TOKEN_USE * lifeMs };
    secrets = [client_secret, value];
    return value;
  }

  return {
    advice,
    async headers(login) {
      if (!token || token.expiresAt <= performance.now()) {
        const value = fetchToken(login).catch((error) => {
          token = undefined;
          throw error;
        });
        token = { value, expiresAt: Number.POSITIVE_INFINITY };
      }
      return { authorization: `Bearer ${await token.value}` };
    },
    secrets: () => secrets,
    renew() {
      // A token that is still being fetched is already the new one.
      if (token?.expiresAt !== Number.POSITIVE_INFINITY) token = undefined;
      return true;
    },
  };
}
