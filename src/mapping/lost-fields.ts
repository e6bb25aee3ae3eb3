/**
 * A field that has a column's name needs no entry in a mapping, so no expression misses it when an API renames it. Its
 * column's default would then pass for data: eight GPUs would be one, and euros would be dollars.
 */
import { BUILT_IN_CATALOGUE } from '../model/catalogue/catalogue.ts';
import { PollError } from '../model/errors.ts';
import type { Offer } from '../model/offer.ts';
import type { Cells } from './cells/cells.ts';

/** For each column, this tells whether an offer has another value than the default. */
const IS_STATED: Record<string, (offer: Offer) => boolean> = {
  provider: ({ stated_provider }) => stated_provider !== null,
  cloud_id: ({ cloud_id }) => cloud_id !== null,
  region: ({ region }) => region !== null,
  data_center: ({ data_center }) => data_center !== null,
  country: ({ country }) => country !== null,
  market: ({ market }) => market !== 'on_demand' && market !== 'list',
  currency: ({ currency }) => currency !== 'USD',
  gpu_count: ({ gpu_count, stated_gpu }) => gpu_count !== 1 && !BUILT_IN_CATALOGUE.countIn(stated_gpu?.name ?? ''),
};

/** Throws if the stored offers have a column that nothing fills any more. */
export function failIfFieldIsLost(cells: Cells, offers: Offer[], known: Offer[]): void {
  if (offers.length === 0) return;
  for (const [column, isStated] of Object.entries(IS_STATED)) {
    if (cells.has(column) || offers.some(isStated) || !known.some(isStated)) continue;
    throw new PollError(
      'bad_response',
      `No item has the field "${column}", which earlier polls had. If it has a new name, put that in map. ` +
        `If it may be absent, map ${column} to "$exists(${column}) ? ${column}".`,
    );
  }
}
