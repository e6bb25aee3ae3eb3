/** Sends one request and gathers its answer. undici's `request` takes twice the processor time, and `fetch` far more. */
import type { Dispatcher } from 'undici';
import { tooLarge } from './body.ts';
import { MAX_BODY_BYTES } from './limits.ts';

type RawHeaders = Record<string, string | string[] | undefined>;

/** It reads like `Headers`, which would check and copy every header of every answer. */
export class ReceivedHeaders {
  readonly #raw: RawHeaders;

  constructor(raw: RawHeaders) {
    this.#raw = raw;
  }

  get(name: string): string | null {
    const key = name.toLowerCase();
    return Object.hasOwn(this.#raw, key) ? [this.#raw[key]].flat().join(', ').trim() : null;
  }

  toObject(): Record<string, string> {
    return Object.fromEntries(Object.keys(this.#raw).map((name) => [name, this.get(name) ?? '']));
  }
}

/** An answer as it came. A redirect has a `location`, and its body is left unread. */
interface Received {
  status: number;
  headers: ReceivedHeaders;
  location: string | null;
  chunks: Buffer[];
}

/** An answer may come a byte at a time, and a chunk takes a hundred bytes however short it is. So they are joined in runs. */
const CHUNKS_PER_RUN = 256;

export function dispatch(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  signal: AbortSignal,
  what: string,
): Promise<Received> {
  return new Promise((resolve, reject) => {
    const received: Received = { status: 0, headers: new ReceivedHeaders({}), location: null, chunks: [] };
    const { chunks } = received;
    let runs = 0;
    let size = 0;
    let underWay: Dispatcher.DispatchController | undefined;
    signal.throwIfAborted();
    signal.addEventListener('abort', () => {
      reject(signal.reason);
      underWay?.abort(signal.reason);
    });

    dispatcher.dispatch(request, {
      onRequestStart(controller) {
        underWay = controller;
        // The time may have run out while the connection was being made.
        if (signal.aborted) controller.abort(signal.reason);
      },
      onResponseStart(_controller, status, headers) {
        received.status = status;
        received.headers = new ReceivedHeaders(headers);
        if (status >= 300 && status < 400) received.location = received.headers.get('location');
      },
      onResponseData(controller, chunk) {
        size += chunk.length;
        if (received.location) {
          resolve(received);
          controller.abort(new Error('The body of a redirect is not read.'));
        } else if (size > MAX_BODY_BYTES) controller.abort(tooLarge(what));
        else chunks.push(chunk);
        if (chunks.length === runs + CHUNKS_PER_RUN) chunks.push(Buffer.concat(chunks.splice(runs++)));
      },
      onResponseEnd() {
        underWay = undefined;
        resolve(received);
      },
      onResponseError: (_controller, error) => reject(error),
    });
  });
}
