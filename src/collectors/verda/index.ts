import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import type { Offer } from '../../model/offer.ts';
import { type Fields, fields, identifier, positive } from '../../model/values.ts';
import { getList } from '../answers.ts';
import { defineCollector, type ReadContext } from '../collector.ts';
import { offersAndInstances, offersAndInstancesSettings } from '../instances.ts';
import { MACHINES } from './machines.ts';
import { type Location, PRICE_FIELDS, translateType, type VerdaMarket } from './translate.ts';

const TYPES = '/v1/instance-types';
const AVAILABILITY = '/v1/instance-availability';

/** Returns what each location has in stock in one market, or null if the answer names no location. */
async function readStock(http: Http, market: VerdaMarket, types: Fields[]): Promise<Location[] | null> {
  const query = { is_spot: market === 'spot' ? 'true' : undefined };
  const locations = (await getList(http, AVAILABILITY, undefined, { query })).map(parseLocation);

  const inStock = new Set(locations.flatMap(({ typesInStock }) => typesInStock));
  if (inStock.size > 0 && !types.some(({ instance_type }) => inStock.has(instance_type))) {
    throw new PollError('bad_response', `${AVAILABILITY} names none of the types that have a price.`);
  }
  return locations.length > 0 ? locations : null;
}

/** A location that was skipped would have all its offers taken for sold out, so a bad one fails the poll. */
function parseLocation(value: unknown): Location {
  const { location_code, availabilities } = fields(value);
  const code = identifier(location_code);
  if (code && Array.isArray(availabilities) && availabilities.every(identifier)) {
    return { code, typesInStock: availabilities };
  }
  throw new PollError('bad_response', `A location of ${AVAILABILITY} has no usable code or list of types.`);
}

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
  const types = (await getList(context.http, TYPES)).map(fields);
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
  settings: offersAndInstancesSettings,
  feeds: offersAndInstances({ kind: 'offers', name: 'offers', maySlip: false, read: readOffers }, MACHINES),
});
