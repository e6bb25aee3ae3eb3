import { StatusError } from '../../http/status-error.ts';
import { DAY_MS } from '../../model/duration.ts';
import type { Offer } from '../../model/offer.ts';
import { defineCollector, type PastContext, type ReadContext } from '../collector.ts';
import { pastSettings } from '../source.ts';
import { translateList } from './translate.ts';

const LATEST = '/data/latest.json';
/** The publisher deletes older lists. */
const KEPT_FOR_MS = 90 * DAY_MS;

async function readList(path: string, { http, lastKnown }: ReadContext<Offer>) {
  return translateList(await http.getJson(path), path, lastKnown);
}

async function* readLatest(context: ReadContext<Offer>) {
  const { at, items } = await readList(LATEST, context);
  yield { answerDate: at };
  yield* items;
}

/** A slice lies within one UTC day, and so has one list at most. */
async function* readDay(context: PastContext<Offer>) {
  try {
    yield await readList(`/data/snapshots/${context.since.toISOString().slice(0, 10)}.json`, context);
  } catch (error) {
    const isMissingDay = error instanceof StatusError && error.status === 404;
    if (!isMissingDay) throw error;
  }
}

export const gpurentalprices = defineCollector({
  title: 'gpurentalprices.com',
  defaults: {
    baseUrl: 'https://raw.githubusercontent.com/adriannutiu/gpu-rental-prices/main',
    interval: '3h',
    // The list is renewed daily, at no fixed hour, and now and then a day is left out.
    staleAfter: '3d',
    requestsPerSecond: 5,
  },
  auth: { kind: 'none' },
  settings: pastSettings,
  feeds: ({ backfill }) => [
    {
      kind: 'offers',
      name: 'prices',
      maySlip: false,
      credit: 'GPU rental price data by gpurentalprices.com, CC BY 4.0',
      isSecondHand: true,
      read: readLatest,
      past: { reachMs: Math.min(backfill, KEPT_FOR_MS), sliceMs: DAY_MS, read: readDay },
    },
  ],
});
