/** A file has no ids from an API, so an offer's identity is its row as that was first written. */
import { BUILT_IN_CATALOGUE } from '../model/catalogue/catalogue.ts';
import { asFormat1Read } from '../model/catalogue/format-1.ts';
import { machineWordsIn } from '../model/catalogue/identify.ts';
import type { StatedGpu } from '../model/gpu.ts';
import { identityText, type Offer, type Terms } from '../model/offer.ts';
import { squeeze } from '../model/spelling.ts';
import { amount, fields, text } from '../model/values.ts';
import { folded } from './spellings.ts';

type Named = Pick<Offer, 'stated_provider' | 'stated_gpu'>;
type Identified = Omit<Offer, 'identity' | 'price_per_hour' | 'currency' | 'stock' | 'terms'> & {
  terms: Pick<Terms, 'interconnect_type' | 'interconnect_gbps' | 'prepaid_hours'>;
};

const nameFields = ({ stated_provider, stated_gpu: gpu }: Named) => ({
  provider: stated_provider,
  gpu: gpu?.name,
  gpu_memory_gb: gpu?.memory_gb,
  form_factor: gpu?.form_factor,
});

/** Stored history depends on these fields, so they must not change. */
export function rowIdentity(offer: Identified): string {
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

/** Returns a text that is equal for two identities if their names are read alike and the rest differs only in case. */
function keyOf(identity: string, readProvider: (name: string) => string, readGpu: (gpu: StatedGpu) => unknown): string {
  const { provider, cloud_id, gpu, gpu_memory_gb, form_factor, ...rest } = fields(JSON.parse(identity));
  const [providerName, name] = [text(provider), text(gpu)];
  const stated = { memory_gb: amount(gpu_memory_gb), form_factor: text(form_factor), count: amount(rest.gpu_count) };
  const names = [providerName && readProvider(providerName), name && readGpu({ name, ...stated }), rest];
  return JSON.stringify([cloud_id]) + folded(JSON.stringify(names));
}

/** Users' aliases play no part in this. They can be taken back, and two offers that were joined cannot be parted. */
const builtInProvider = (name: string) => BUILT_IN_CATALOGUE.provider(name);
const builtInGpu = (gpu: StatedGpu) => [squeeze(BUILT_IN_CATALOGUE.gpu(gpu).gpu), machineWordsIn(gpu.name)];

/** Identities have one meaning if they differ only in the spelling of their names. */
export const meaningOf = (identity: string): string => keyOf(identity, builtInProvider, builtInGpu);

/** This is the meaning without the type of memory, which can settle a form factor and which format 1 did not keep. */
export const roughMeaningOf = (identity: string): string =>
  keyOf(identity, builtInProvider, (gpu) => builtInGpu({ ...gpu, name: gpu.name.replace(/(?<![a-z])HBM\d?e?/i, '') }));

const partsOf = ({ name, memory_gb, form_factor }: StatedGpu) => [squeeze(name), memory_gb, form_factor];

/** An offer of stored format 1 has the parts of its old label in its identity. */
export const format1KeyOfOffer = (identity: string): string => keyOf(identity, String, partsOf);

/** This equals the key of the offer that format 1 made of such a row. */
export const format1KeyOfRow = (identity: string): string =>
  keyOf(identity, String, (gpu) => partsOf(asFormat1Read(gpu)));
