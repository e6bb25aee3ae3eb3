import { PollError } from '../../model/errors.ts';
import type { Offer } from '../../model/offer.ts';
import { type Fields, fields, positive } from '../../model/values.ts';
import { requireList } from '../answers.ts';
import { defineCollector, type ReadContext } from '../collector.ts';
import { AVAILABILITY, readStock } from './stock.ts';
import { PRICE_FIELDS, translateType, type VerdaMarket } from './translate.ts';

const TYPES = '/v1/instance-types';

async function readMarket({ http, lastKnown }: ReadContext<Offer>, types: Fields[], market: VerdaMarket) {
  const stock = await readStock(http, market, types);
  if (stock) return types.flatMap((type) => translateType(type, market, stock));

  // A list without any location says nothing of stock. Going on without it would delist the market's offers, which
  // is right only if the market has no prices any more.
  const hasPrices = types.some((type) => positive(type[PRICE_FIELDS[market]]));
  if (hasPrices && (await lastKnown()).some((offer) => offer.market === market)) {
    throw new PollError('bad_response', `${AVAILABILITY} names no location for the market ${market}.`);
  }
  return [];
}

async function* readOffers(context: ReadContext<Offer>) {
  const answer = await context.http.getJson(TYPES);
  const types = requireList(answer, answer, `The answer of ${TYPES}`).map(fields);
  if (types.length === 0) throw new PollError('bad_response', `${TYPES} lists no type.`);

  const offers = [...(await readMarket(context, types, 'on_demand')), ...(await readMarket(context, types, 'spot'))];
  if (offers.length === 0) {
    throw new PollError('bad_response', `${TYPES} lists no type with a GPU, or ${AVAILABILITY} no location.`);
  }
  yield* offers;
}

export const verda = defineCollector({
  title: 'Verda',
  defaults: { baseUrl: 'https://api.verda.com', interval: '2m', requestsPerSecond: 1 },
  auth: {
    kind: 'oauth',
    needs: "to be one of the project's Cloud API credentials",
    token: { path: '/v1/oauth2/token', encoding: 'json' },
  },
  settings: {},
  feeds: () => [{ kind: 'offers', name: 'offers', maySlip: false, read: readOffers }],
});
