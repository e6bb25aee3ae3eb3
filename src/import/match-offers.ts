/**
 * A file has no ids from an API. So an offer's identity is the row as it was first written, and later rows are
 * matched to it by what they mean in the catalogues. A better catalogue therefore changes no key.
 */
import { and, eq, isNotNull } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import { type Period, storedOffers } from '../ledger/stored.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { parseFormFactor, parseGpuName } from '../model/catalogue/gpu-name.ts';
import { withoutFillerWords } from '../model/catalogue/identify.ts';
import type { StatedGpu } from '../model/gpu.ts';
import { addOffer, identityText, type Offer, type Terms } from '../model/offer.ts';
import { squeeze } from '../model/spelling.ts';
import { amount, fields, text } from '../model/values.ts';
import { offers } from '../schema/offers.ts';
import type { Matcher } from './layout.ts';
import { folded, Spellings } from './spellings.ts';

type Identified = Omit<Offer, 'identity' | 'price_per_hour' | 'currency' | 'stock' | 'terms'> & {
  terms: Pick<Terms, 'interconnect_type' | 'interconnect_gbps' | 'prepaid_hours'>;
};

/** Stored history depends on these fields, so they must not change. */
export function rowIdentity({ stated_gpu: gpu, terms, ...offer }: Identified): string {
  return identityText({
    provider: offer.stated_provider,
    cloud_id: offer.cloud_id,
    gpu: gpu?.name,
    gpu_memory_gb: gpu?.memory_gb,
    form_factor: gpu?.form_factor,
    gpu_count: gpu?.count ?? offer.gpu_count,
    multi_node: offer.multi_node,
    market: offer.market,
    region: offer.region,
    data_center: offer.data_center,
    country: offer.country,
    interconnect_type: terms.interconnect_type,
    interconnect_gbps: terms.interconnect_gbps || null,
    prepaid_hours: terms.prepaid_hours || null,
  });
}

/** Returns a text that is equal for identities that mean the same, given a way to read their GPUs. */
function meaningOf(identity: string, catalogue: Catalogue, readGpu: (gpu: StatedGpu) => unknown): string {
  const { provider, cloud_id, gpu, gpu_memory_gb, form_factor, ...rest } = fields(JSON.parse(identity));
  const [providerName, name] = [text(provider), text(gpu)];
  const stated = { memory_gb: amount(gpu_memory_gb), form_factor: text(form_factor), count: amount(rest.gpu_count) };
  const names = [providerName && catalogue.provider(providerName), name && readGpu({ name, ...stated }), rest];
  return JSON.stringify(cloud_id) + folded(JSON.stringify(names));
}

/** Stored format 1 kept no more of a GPU's name than this, so that is all that its offers can be matched by. */
function asFormat1Read({ name, memory_gb, form_factor }: StatedGpu) {
  const parts = parseGpuName(name);
  const formFactor = form_factor ? parseFormFactor(form_factor) : parts.formFactor;
  return [squeeze(withoutFillerWords(parts.model)), memory_gb ?? parts.memoryGb, formFactor, parts.slice];
}

export async function openOfferMatcher(db: Database, feedId: number, catalogue: Catalogue): Promise<Matcher<Offer>> {
  const held = await db
    .select()
    .from(offers)
    .where(and(eq(offers.feed_id, feedId), isNotNull(offers.identity)))
    .orderBy(offers.identity);
  const byCatalogue = (identity: string) => meaningOf(identity, catalogue, (gpu) => catalogue.gpu(gpu).gpu);
  const byFormat1 = (identity: string) => meaningOf(identity, catalogue, asFormat1Read);
  const identities = held.map(({ identity }) => identity ?? '');
  const inherited = held.flatMap(({ identity, inherited_key }) => (inherited_key && identity) || []);
  const matches = new Map(identities.map((identity) => [identity, identity]));
  const inheritedMeanings = new Map(inherited.map((identity) => [byFormat1(identity), identity]));
  const meanings = new Map(identities.map((identity) => [byCatalogue(identity), identity]));

  function findIdentity(written: string): string {
    const meaning = byCatalogue(written);
    const identity = inheritedMeanings.get(byFormat1(written)) ?? meanings.get(meaning) ?? written;
    if (!meanings.has(meaning)) meanings.set(meaning, identity);
    matches.set(written, identity);
    return identity;
  }
  const identityOf = (written: string) => matches.get(written) ?? findIdentity(written);

  const providers = new Spellings(held.map((offer) => offer.stated_provider));
  const places = new Spellings(held.flatMap((offer) => [offer.region, offer.data_center, offer.country]));
  const unknownGpus = new Spellings(
    held.map(({ stated_gpu: gpu }) => (gpu && catalogue.warningAbout(gpu.name) ? gpu.name : null)),
  );
  const respelt = (offer: Offer): Offer => ({
    ...offer,
    stated_provider: offer.stated_provider && providers.of(offer.stated_provider),
    stated_gpu: offer.stated_gpu && { ...offer.stated_gpu, name: unknownGpus.of(offer.stated_gpu.name) },
    region: offer.region && places.of(offer.region),
    data_center: offer.data_center && places.of(offer.data_center),
    country: offer.country && places.of(offer.country),
  });

  const describe = ({ identity, price_per_hour, currency, stock, terms }: Offer) =>
    JSON.stringify([identity, price_per_hour, currency, stock, Object.entries(terms).sort()]);

  return {
    match(rows) {
      const matched = new Map<string, Offer>();
      for (const offer of rows) {
        addOffer(matched, { ...(held.length > 0 ? respelt(offer) : offer), identity: identityOf(offer.identity) });
      }
      return matched;
    },
    describe: (items) => [...items].map(describe),
    async readBack(period: Period) {
      return (await storedOffers(db, feedId, period)).map(({ item, ...times }) => ({
        ...times,
        item: describe({ ...item, identity: item.identity || identityOf(rowIdentity(item)) }),
      }));
    },
  };
}
