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

/** The limit is over all feeds. An offer takes about 2 kB. */
const MAX_REMEMBERED_OFFERS = 25_000;
/** A feed that is polled more seldom gains too little. It also limits the harm if a feed lacks `hasOtherInputs`. */
export const REMEMBERED_FOR_MS = 15 * MINUTE_MS;

/** A reading, and all that the collector made it from. */
interface Remembered {
  reading: Reading<Offer>;
  /** This is null if the same answers would not be sure to give the same reading. */
  answers: AnswerLog | null;
  /** The digest of the stored offers, if the collector asked for them. */
  knownDigest?: string;
  madeAtMs: number;
}

const digestOf = (offers: Offer[]) => hash('sha256', JSON.stringify(offers));

export class FeedMemory {
  /** The last poll's recorder. `Recorder.open` uses it again if nobody else has written since. */
  recorder: Recorder<Offer> | undefined;
  #last: Remembered | undefined;

  get offerCount(): number {
    const reading = this.#last?.reading;
    return Math.max(this.recorder?.lastSize ?? 0, reading ? reading.items.size + reading.rejected.length : 0);
  }

  /** Reads a feed. If every answer is the same as the last time, so is the reading, and nothing is parsed or translated. */
  async read(feed: OfferFeed, http: PollClient, lastKnown: () => Promise<Offer[]>): Promise<Reading<Offer>> {
    const early = new EarlyAnswers(http.send);
    const unchanged = await this.#lastIfUnchanged(early, lastKnown);
    if (unchanged) return unchanged;

    const answers = new AnswerLog();
    const knownDigests = new Set<string>();
    async function notedLastKnown(): Promise<Offer[]> {
      const offers = await lastKnown();
      knownDigests.add(digestOf(offers));
      return offers;
    }
    http.beginReading(answers.noting(early.takeOrSend));
    const reading = await gatherOffersAfter(this.#last?.reading.items)(feed.read({ http, lastKnown: notedLastKnown }));
    const canBeRepeated = answers.canBeRepeated && knownDigests.size <= 1 && !feed.hasOtherInputs;
    const [knownDigest] = knownDigests;
    this.#last = { reading, answers: canBeRepeated ? answers : null, knownDigest, madeAtMs: Date.now() };
    return reading;
  }

  async #lastIfUnchanged(early: EarlyAnswers, lastKnown: () => Promise<Offer[]>): Promise<Reading<Offer> | undefined> {
    const last = this.#last;
    if (!last?.answers || Math.abs(Date.now() - last.madeAtMs) >= REMEMBERED_FOR_MS) return undefined;
    if (!(await last.answers.repeat(early.sendAndHold))) return undefined;
    if (last.knownDigest && last.knownDigest !== digestOf(await lastKnown())) return undefined;
    return last.reading;
  }
}

/** The memories of the feeds of one set of settings. A reload makes a new one. */
export class PollMemory {
  readonly #feeds = new Map<number, FeedMemory>();
  readonly #maxOffers: number;

  constructor(maxOffers = MAX_REMEMBERED_OFFERS) {
    this.#maxOffers = maxOffers;
  }

  get offerCount(): number {
    return [...this.#feeds.values()].reduce((sum, { offerCount }) => sum + offerCount, 0);
  }

  /** Hands a feed's memory to one poll, so that a poll which overlaps it has a memory of its own. */
  take(feedId: number): FeedMemory {
    const memory = this.#feeds.get(feedId) ?? new FeedMemory();
    this.#feeds.delete(feedId);
    return memory;
  }

  /** Feeds are polled in turn, so making room for one would always push out the next. What does not fit is dropped. */
  keep(feedId: number, memory: FeedMemory): void {
    if (this.offerCount + memory.offerCount <= this.#maxOffers) this.#feeds.set(feedId, memory);
  }
}
