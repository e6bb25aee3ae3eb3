/** Notes what one reading asked and what it was answered, so that the next can tell whether anything has changed. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Body } from './body.ts';
import type { Request } from './exchange.ts';
import type { Answer, RequestOptions } from './http.ts';

/** A successful answer as it came. It is not parsed yet, and may still repeat the `secrets`. */
export interface RawAnswer {
  headers: Answer['headers'];
  body: Body;
  secrets: string[];
}

export type Send = (request: Request, options: RequestOptions) => Promise<RawAnswer>;

interface Entry {
  request: Request;
  options: RequestOptions;
  /** This is undefined if no answer has come, or if the answer is not kept. */
  answer?: Omit<RawAnswer, 'headers'>;
  /** The headers that the collector looked at. Others, such as the date, differ in every answer. */
  headers: Map<string, string | null>;
}

const keyOf = ({ method, url, headers, body }: Request) => JSON.stringify([method, url, headers, body]);

const isSameAnswer = ({ answer, headers }: Entry, later: RawAnswer) =>
  answer?.body.text === later.body.text &&
  isDeepStrictEqual(answer.secrets, later.secrets) &&
  [...headers].every(([name, value]) => later.headers.get(name) === value);

export class AnswerLog {
  /** The order of events tells which requests waited for which answers, and which were under way together. */
  readonly #events: { kind: 'sent' | 'answered'; entry: Entry }[] = [];
  readonly #bodiesByRequest = new Map<string, Body>();
  readonly #maxBytes: number;
  #bytes = 0;

  /** Once the answers have more than `maxBytes`, none is kept, so that a huge feed takes no more memory than it must. */
  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get bytes(): number {
    return this.#bytes;
  }

  get isFull(): boolean {
    return this.#bytes > this.#maxBytes;
  }

  get canBeRepeated(): boolean {
    return !this.isFull && this.#events.length > 0 && this.#events.every(({ entry }) => entry.answer !== undefined);
  }

  /** Returns a function that sends as the given one does, and notes each request and its answer. */
  noting(send: Send): Send {
    return async (request, options) => {
      const entry: Entry = { request: { ...request }, options, headers: new Map() };
      this.#events.push({ kind: 'sent', entry });
      const { headers, body, secrets } = await send(request, options);
      this.#events.push({ kind: 'answered', entry });
      if (!options.isDiscardedAfterUse) this.#keep(entry, body, secrets);
      function get(name: string): string | null {
        const value = headers.get(name);
        entry.headers.set(name, value);
        return value;
      }
      return { headers: { get }, body, secrets };
    };
  }

  #keep(entry: Entry, body: Body, secrets: string[]): void {
    this.#bytes += body.bytes;
    if (this.isFull) {
      this.#events.length = 0;
      this.#bodiesByRequest.clear();
      return;
    }
    entry.answer = { body, secrets };
    this.#bodiesByRequest.set(keyOf(entry.request), body);
  }

  /**
   * Returns a function that sends as the given one does, but puts the noted body in the place of an equal one. The new
   * copy is then garbage at once, which is cheap. If it were held until the reading ends, it would cost a full collection.
   */
  sharingBodies(send: Send): Send {
    return async (request, options) => {
      const known = this.#bodiesByRequest.get(keyOf(request));
      const answer = await send(request, options);
      return known?.text === answer.body.text ? { ...answer, body: known } : answer;
    };
  }

  /**
   * Sends the requests again, and tells whether every answer is as it was. It stops at the first that is not, so it
   * sends only what the collector would have sent.
   */
  async repeat(send: Send): Promise<boolean> {
    const answers = new Map<Entry, Promise<RawAnswer | null>>();
    for (const { kind, entry } of this.#events) {
      if (kind === 'sent') {
        const answerOrNull = send(entry.request, entry.options).catch(() => null);
        answers.set(entry, answerOrNull);
        continue;
      }
      const answer = await answers.get(entry);
      if (!answer || !isSameAnswer(entry, answer)) return false;
    }
    return true;
  }
}

/** Holds the answers and failures that came before the collector asked for them, so that no request is sent twice. */
export class EarlyAnswers {
  readonly #send: Send;
  readonly #held = new Map<string, Promise<RawAnswer>[]>();

  constructor(send: Send) {
    this.#send = send;
  }

  readonly sendAndHold: Send = (request, options) => {
    const answer = this.#send(request, options);
    const key = keyOf(request);
    this.#held.set(key, [...(this.#held.get(key) ?? []), answer]);
    return answer;
  };

  readonly takeOrSend: Send = async (request, options) => {
    const held = this.#held.get(keyOf(request))?.shift();
    if (!held) return this.#send(request, options);
    // Hundreds of pages may be waiting, and other polls must get their turns in between.
    await nextTurn();
    return held;
  };
}
