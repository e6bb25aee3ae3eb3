import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { type Fields, fields, identifier } from '../../model/values.ts';
import { requireList } from '../answers.ts';
import type { Location, VerdaMarket } from './translate.ts';

export const AVAILABILITY = '/v1/instance-availability';

/** Returns what each location has in stock in one market, or null if the answer names no location. */
export async function readStock(http: Http, market: VerdaMarket, types: Fields[]): Promise<Location[] | null> {
  const answer = await http.getJson(AVAILABILITY, { query: { is_spot: market === 'spot' ? 'true' : undefined } });
  const locations = requireList(answer, answer, `The answer of ${AVAILABILITY}`).map(parseLocation);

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
