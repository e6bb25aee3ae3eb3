/** Notes what one reading asked and what it was answered, so that the next can tell whether anything has changed. */
import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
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
  /** This is undefined if no answer has come, or if the answer is too large to be held while others are compared. */
  digest?: string;
  /** The headers that the collector looked at. Others, such as the date, differ in every answer. */
  headers: Map<string, string | null>;
}

const digestOf = ({ body, secrets }: RawAnswer) => hash('sha256', body.text) + hash('sha256', JSON.stringify(secrets));

const isSameAnswer = (entry: Entry, answer: RawAnswer) =>
  entry.digest === digestOf(answer) && [...entry.headers].every(([name, value]) => answer.headers.get(name) === value);

export class AnswerLog {
  /** The order of events tells which requests waited for which answers, and which were under way together. */
  readonly #events: { kind: 'sent' | 'answered'; entry: Entry }[] = [];

  get canBeRepeated(): boolean {
    return this.#events.length > 0 && this.#events.every(({ entry }) => entry.digest !== undefined);
  }

  /** Returns a function that sends as the given one does, and notes each request and its answer. */
  noting(send: Send): Send {
    return async (request, options) => {
      const entry: Entry = { request: { ...request }, options, headers: new Map() };
      this.#events.push({ kind: 'sent', entry });
      const answer = await send(request, options);
      this.#events.push({ kind: 'answered', entry });
      if (!options.isDiscardedAfterUse) entry.digest = digestOf(answer);
      function get(name: string): string | null {
        const value = answer.headers.get(name);
        entry.headers.set(name, value);
        return value;
      }
      return { ...answer, headers: { get } };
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

const keyOf = ({ method, url, headers, body }: Request) => JSON.stringify([method, url, headers, body]);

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
