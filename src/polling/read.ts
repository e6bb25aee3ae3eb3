/** Gathers what a feed yields into one reading, and decides whether that is fit to be recorded. */
import type { Cluster } from '../model/cluster.ts';
import { type ErrorKind, PollError } from '../model/errors.ts';
import { addOffer, isSameOffer, type Offer } from '../model/offer.ts';
import { type Rate, rateKey } from '../model/rate.ts';
import {
  type AnswerDate,
  isAnswerDate,
  isRejection,
  type Reading,
  type Rejection,
  summarizeRejections,
} from '../model/snapshot.ts';

export type Yielded<Item> = AsyncIterable<Item | Rejection | AnswerDate> | Iterable<Item | Rejection>;

/** A reading is too broken to record. A dry run shows the rejections that made it so. */
export class RejectionsError extends PollError {
  readonly rejected: Rejection[];

  constructor(kind: ErrorKind, message: string, rejected: Rejection[]) {
    super(kind, message);
    this.rejected = rejected;
  }
}

/** How one kind of feed is read, in a poll and in a dry run alike. */
export interface Reader<Item> {
  gather(yielded: Yielded<Item>): Promise<Reading<Item>>;
  /** It throws `PollError` if the reading is too broken to record. */
  check(reading: Reading<Item>): void;
}

function gathering<Item extends object>(add: (reading: Reading<Item>, item: Item) => void): Reader<Item>['gather'] {
  return async (yielded) => {
    const reading: Reading<Item> = { items: new Map(), rejected: [] };
    for await (const item of yielded) {
      if (isRejection(item)) reading.rejected.push(item);
      else if (isAnswerDate(item)) reading.answerDate = later(item.answerDate, reading.answerDate);
      else add(reading, item);
    }
    return reading;
  };
}

const later = (date: Date, other = date) => (date > other ? date : other);

export const gatherOffers = gathering<Offer>(({ items }, offer) => addOffer(items, offer));

/**
 * If the offers that `makeOffer` returns were kept, V8 would learn to put all later ones among its long-lived objects,
 * where megabytes from each poll would wait for a full collection.
 */
export const copyOf = (offer: Offer): Offer => ({ ...offer, terms: { ...offer.terms } });

/** Gathers offers, but keeps the earlier object of each that has not changed. Its copy is then garbage at once, which is cheap. */
export const gatherOffersAfter = (earlier: Map<string, Offer> | undefined): Reader<Offer>['gather'] =>
  gathering<Offer>(({ items }, offer) => {
    const known = earlier?.get(offer.identity);
    addOffer(items, known && isSameOffer(known, offer) ? known : copyOf(offer));
  });

export const gatherRates = gathering<Rate>(({ items }, rate) => items.set(rateKey(rate), rate));

const hasItem = ({ item }: Rejection) => item !== undefined;

export const gatherClusters = gathering<Cluster>(({ items, rejected }, cluster) => {
  items.set(cluster.cluster_id, cluster);
  // A feed that knows more of why it rejected a replica has already said so, as a mapping always has.
  const isOfCluster = ({ id, kind }: Rejection) => id === cluster.cluster_id && kind === 'rejected';
  if (rejected.some((each) => isOfCluster(each) || hasItem(each))) return;
  const reason = `Cluster ${JSON.stringify(cluster.cluster_id)} lists a replica with no usable id.`;
  const rejection: Rejection = { id: cluster.cluster_id, kind: 'rejected', reason };
  for (let i = 0; i < cluster.rejected_replicas; i++) rejected.push(rejection);
});

export const OFFER_READER: Reader<Offer> = { gather: gatherOffers, check: failIfMostlyUnknown };
export const CLUSTER_READER: Reader<Cluster> = { gather: gatherClusters, check: failIfNoneRead };
export const RATE_READER: Reader<Rate> = { gather: gatherRates, check: failIfMostlyRejected };

function failIfMostlyRejected({ items, rejected }: Reading<unknown>): void {
  if (rejected.length > items.size) throw mostlyRejected(rejected);
}

/** This counts products, which are the offers that share a cloud id, as one product may be sold in dozens of places. */
function failIfMostlyUnknown(reading: Reading<Offer>): void {
  const { items } = reading;
  const rejected = reading.rejected.filter(({ isExpected }) => !isExpected);
  if (rejected.length === 0) return;
  const known = new Set([...items.values()].map(({ cloud_id, identity }) => cloud_id ?? identity));
  // An item with no id is taken for a product of its own.
  const unknown = new Set(
    rejected.filter(({ id }) => id === null || !known.has(id)).map(({ id }, index) => id ?? index),
  );
  if (unknown.size > known.size) throw mostlyRejected(rejected);
}

function mostlyRejected(rejected: Rejection[]): PollError {
  const advice = rejected.some(hasItem)
    ? 'The data and the mapping may not fit: "gpuledger poll --dry-run" shows the items.'
    : 'The API may have changed: look for a newer gpuledger.';
  const message = `Most items were rejected. ${summarizeRejections(rejected)?.message} ${advice}`;
  return new RejectionsError('rejected', message, rejected);
}

function failIfNoneRead({ items, rejected }: Reading<Cluster>): void {
  const problem = items.size === 0 && summarizeRejections(rejected);
  if (problem) throw new RejectionsError(problem.kind, `No cluster could be read. ${problem.message}`, rejected);
}
