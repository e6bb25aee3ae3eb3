/**
 * What a worker remembers of its feeds of offers from one poll to the next. It only saves work: every request is still
 * sent, and whatever is reused has first been compared with what it was made from.
 */
import { hash } from 'node:crypto';
import type { OfferFeed } from '../collectors/collector.ts';
import { AnswerLog, EarlyAnswers } from '../http/answer-log.ts';
import type { PollClient } from '../http/client.ts';
import type { Recorder } from '../ledger/recorder.ts';
import { MINUTE_MS } from '../model/duration.ts';
import type { Offer } from '../model/offer.ts';
import type { Reading } from '../model/snapshot.ts';
import { gatherOffersAfter } from './read.ts';
import { Translations } from './translations.ts';

/** How much a memory holds. The offers and what they were made from take about four times the bytes of their answers. */
interface Size {
  offers: number;
  answerBytes: number;
}

/** The limit is over all feeds. */
const MAX_SIZE: Size = { offers: 25_000, answerBytes: 32_000_000 };
/** A feed that is polled more seldom gains too little. It also limits the harm if a feed lacks `hasOtherInputs`. */
export const REMEMBERED_FOR_MS = 15 * MINUTE_MS;

/** All that the collector made a reading from. */
interface Inputs {
  answers: AnswerLog;
  translations: Translations;
  /** The digest of the stored offers, if the collector asked for them. There are several if those changed meanwhile. */
  knownDigests: Set<string>;
  readAtMs: number;
}

const digestOf = (offers: Offer[]) => hash('sha256', JSON.stringify(offers));

export class FeedMemory {
  /** The last poll's recorder. `Recorder.open` uses it again if nobody else has written since. */
  recorder: Recorder<Offer> | undefined;
  /** What the other feeds have left of the limit. */
  room = MAX_SIZE;
  #reading: Reading<Offer> | undefined;
  /** This is undefined if they did not fit, or if the feed has others besides. */
  #inputs: Inputs | undefined;

  get size(): Size {
    const read = this.#reading ? this.#reading.items.size + this.#reading.rejected.length : 0;
    return { offers: Math.max(this.recorder?.lastSize ?? 0, read), answerBytes: this.#inputs?.answers.bytes ?? 0 };
  }

  /** Reads a feed. If every answer is the same as the last time, so is the reading, and nothing is parsed or translated. */
  async read(feed: OfferFeed, http: PollClient, lastKnown: () => Promise<Offer[]>): Promise<Reading<Offer>> {
    const earlier = this.#inputs;
    const early = new EarlyAnswers(earlier?.answers.sharingBodies(http.send) ?? http.send);
    if (this.#reading && earlier && (await areUnchanged(earlier, early, lastKnown))) return this.#reading;

    const mayBeKept = !feed.hasOtherInputs && this.size.offers <= this.room.offers;
    const answers = new AnswerLog(mayBeKept ? this.room.answerBytes : 0);
    const areKept = () => mayBeKept && !answers.isFull;
    const translations = new Translations(areKept);
    const knownDigests = new Set<string>();
    async function notedLastKnown(): Promise<Offer[]> {
      const offers = await lastKnown();
      if (areKept()) knownDigests.add(digestOf(offers));
      return offers;
    }
    http.beginReading(answers.noting(early.takeOrSend));
    const context = { http, lastKnown: notedLastKnown, reusing: translations.reusing(earlier?.translations) };
    this.#reading = await gatherOffersAfter(this.#reading?.items)(feed.read(context));
    this.#inputs = areKept() ? { answers, translations, knownDigests, readAtMs: Date.now() } : undefined;
    return this.#reading;
  }
}

async function areUnchanged(inputs: Inputs, early: EarlyAnswers, lastKnown: () => Promise<Offer[]>): Promise<boolean> {
  const { answers, knownDigests, readAtMs } = inputs;
  if (!answers.canBeRepeated || knownDigests.size > 1) return false;
  if (Math.abs(Date.now() - readAtMs) >= REMEMBERED_FOR_MS) return false;
  if (!(await answers.repeat(early.sendAndHold))) return false;
  return knownDigests.size === 0 || knownDigests.has(digestOf(await lastKnown()));
}

/** The memories of the feeds of one set of settings. A reload makes a new one. */
export class PollMemory {
  readonly #feeds = new Map<number, FeedMemory>();
  readonly #maxSize: Size;

  constructor(maxSize: Partial<Size> = {}) {
    this.#maxSize = { ...MAX_SIZE, ...maxSize };
  }

  /** Hands a feed's memory to one poll, so that a poll which overlaps it has a memory of its own. */
  take(feedId: number): FeedMemory {
    const memory = this.#feeds.get(feedId) ?? new FeedMemory();
    this.#feeds.delete(feedId);
    memory.room = { offers: this.#roomFor('offers'), answerBytes: this.#roomFor('answerBytes') };
    return memory;
  }

  /** Feeds are polled in turn, so making room for one would always push out the next. What does not fit is dropped. */
  keep(feedId: number, memory: FeedMemory): void {
    const { offers, answerBytes } = memory.size;
    const fits = offers <= this.#roomFor('offers') && answerBytes <= this.#roomFor('answerBytes');
    if (fits) this.#feeds.set(feedId, memory);
  }

  #roomFor(what: keyof Size): number {
    return [...this.#feeds.values()].reduce((room, { size }) => room - size[what], this.#maxSize[what]);
  }
}
