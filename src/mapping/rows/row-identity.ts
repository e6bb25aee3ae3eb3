/** A file has no ids from an API, so an offer's identity is its row as that was first written. */
import { BUILT_IN_CATALOGUE } from '../../model/catalogue/catalogue.ts';
import { machineWordsIn } from '../../model/catalogue/identify.ts';
import { identityText, type Offer } from '../../model/offer.ts';
import { squeeze } from '../../model/spelling.ts';
import { amount, fields, text } from '../../model/values.ts';
import { folded } from '../cells/spellings.ts';

type Named = Pick<Offer, 'stated_provider' | 'stated_gpu'>;

const nameFields = ({ stated_provider, stated_gpu: gpu }: Named) => ({
  provider: stated_provider,
  gpu: gpu?.name,
  gpu_memory_gb: gpu?.memory_gb,
  form_factor: gpu?.form_factor,
});

/** Stored history depends on these fields, so they must not change. */
export function rowIdentity(offer: Offer): string {
  const { terms } = offer;
  return identityText({
    cloud_id: offer.cloud_id,
    gpu_count: offer.stated_gpu?.count ?? offer.gpu_count,
    multi_node: offer.multi_node,
    market: offer.market,
    region: offer.region,
    data_center: offer.data_center,
    country: offer.country,
    interconnect_type: terms.interconnect_type,
    interconnect_gbps: terms.interconnect_gbps || null,
    prepaid_hours: terms.prepaid_hours || null,
    ...nameFields(offer),
  });
}

/** Returns the identity that the same row has when it is written with other names. */
export const withNames = (identity: string, names: Named): string =>
  identityText({ ...JSON.parse(identity), ...nameFields(names) });

/**
 * Returns a text that is equal for two identities if they differ only in the spelling of their names. Users' aliases
 * play no part in this. They can be taken back, and two offers that were joined cannot be parted.
 */
export function meaningOf(identity: string): string {
  const { provider, cloud_id, gpu, gpu_memory_gb, form_factor, ...rest } = fields(JSON.parse(identity));
  const providerName = text(provider);
  const name = text(gpu);
  const stated = { memory_gb: amount(gpu_memory_gb), form_factor: text(form_factor), count: amount(rest.gpu_count) };
  const providerMeant = providerName && BUILT_IN_CATALOGUE.provider(providerName);
  const gpuMeant = name && [squeeze(BUILT_IN_CATALOGUE.gpu({ name, ...stated }).gpu), machineWordsIn(name)];
  return JSON.stringify([cloud_id]) + folded(JSON.stringify([providerMeant, gpuMeant, rest]));
}
