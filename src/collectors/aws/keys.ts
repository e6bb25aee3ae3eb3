/** Finds the keys that sign requests to AWS. Nothing that a search prints or throws is quoted, as it may hold a secret. */
import { addAbortListener } from 'node:events';
import { formatDuration, MINUTE_MS } from '../../model/duration.ts';
import { PollError, UsageError } from '../../model/errors.ts';
import { fitsInHeader } from '../../model/values.ts';
import { readSecret, type Variables } from '../../settings/environment.ts';
import type { AccessContext } from '../collector.ts';
import { type Keys, searchWithSdk } from './sdk.ts';

export const KEY_VARIABLES = ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN'];

/** Keys are looked for again after this time, as their files are rotated, and also this long before they expire. */
const RENEW_MS = 5 * MINUTE_MS;

const ADVICE =
  'To see why, run "aws sts get-caller-identity" as the same user. Or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.';

/** Holds one source's keys for all its feeds. */
export class Keyring {
  /** This says where the keys come from, and follows the word "credentials" in a message. */
  readonly place: string;
  readonly #search: () => Promise<Keys>;
  readonly #timeoutMs: number;
  #held: { keys: Promise<Keys>; until: number } | undefined;
  #found: Keys[] = [];

  /** As in AWS's own tools, a profile in the settings wins over the variables, and those over everything else. */
  constructor(profile: string | undefined, context: AccessContext) {
    const { variables } = context;
    this.#timeoutMs = context.timeoutMs;
    const readGiven = () => (profile ? undefined : keysIn(variables));
    const chosen = profile ?? variables.AWS_PROFILE;
    const sdkPlace = chosen
      ? `of the profile ${JSON.stringify(chosen)}`
      : "of the default profile or the worker's role";
    this.place = readGiven() ? 'in AWS_ACCESS_KEY_ID' : sdkPlace;
    this.#search = async () => readGiven() ?? searchWithSdk(chosen, context);
  }

  /** `signal` aborts when the poll must end. The search then goes on for the other feeds. */
  keys(signal: AbortSignal): Promise<Keys> {
    if (!this.#held || this.#held.until <= Date.now()) {
      this.#held = { keys: this.#find(), until: Number.POSITIVE_INFINITY };
    }
    return unlessAborted(this.#held.keys, signal);
  }

  /** Makes the next request look for keys again, unless a search is under way. */
  forget(): void {
    if (this.#held?.until !== Number.POSITIVE_INFINITY) this.#held = undefined;
  }

  secrets(): string[] {
    return this.#found.flatMap(partsOf);
  }

  async #find(): Promise<Keys> {
    const timeout = AbortSignal.timeout(this.#timeoutMs);
    try {
      const keys = await unlessAborted(this.#search(), timeout);
      // The error about a header that cannot be sent would quote the key.
      if (!partsOf(keys).every(fitsInHeader)) throw new TypeError('A key has unusual characters.');
      // An answer to a request that was sent just before a rotation may still repeat the keys before these.
      this.#found = [keys, ...this.#found].slice(0, 2);
      const until = Math.min(Date.now() + RENEW_MS, (keys.expiration?.getTime() ?? Infinity) - RENEW_MS);
      this.#held = { keys: Promise.resolve(keys), until };
      return keys;
    } catch (error) {
      this.#held = undefined;
      const why = timeout.aborted ? `within ${formatDuration(this.#timeoutMs)}` : `(${nameOf(error)})`;
      throw new PollError('auth', `The credentials ${this.place} could not be had ${why}. ${ADVICE}`);
    }
  }
}

const partsOf = ({ accessKeyId, secretAccessKey, sessionToken }: Keys) =>
  sessionToken ? [accessKeyId, secretAccessKey, sessionToken] : [accessKeyId, secretAccessKey];

/** The SDK names an error after AWS's code, such as `AccessDenied`. */
const nameOf = (error: unknown) => (error instanceof Error && /^\w{1,40}$/.test(error.name) ? error.name : 'Error');

/** The SDK would read these too, but not from files. It throws `UsageError` for half a key. */
function keysIn(variables: Variables): Keys | undefined {
  const [accessKeyId, secretAccessKey, sessionToken] = KEY_VARIABLES.map((name) => {
    const value = readSecret(variables, name);
    if (value === undefined || fitsInHeader(value)) return value;
    throw new UsageError(`${name} has spaces, line breaks or unusual characters. It should stand alone.`);
  });
  if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, sessionToken };
  if (!accessKeyId && !secretAccessKey) return undefined;
  throw new UsageError('Set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or neither.');
}

function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    promise.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}
