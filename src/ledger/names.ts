/** Keeps the stored labels, providers and aliases in step with the catalogues, so that a better name mends the past. */
import { hash } from 'node:crypto';
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { Catalogue } from '../model/catalogue/catalogue.ts';
import { countrySpellings } from '../model/catalogue/countries.ts';
import { FILLER_WORDS, GPU_ALIASES, GPU_MODELS, QUALIFIERS } from '../model/catalogue/gpus.ts';
import { PROVIDERS } from '../model/catalogue/providers.ts';
import { catalogueSpellings } from '../model/catalogue/spellings.ts';
import type { StatedGpu } from '../model/gpu.ts';
import { SOLD_OUT } from '../model/offer.ts';
import { clusterSpans, replicaSpans, vacancySpans } from '../schema/clusters.ts';
import { feeds } from '../schema/feeds.ts';
import { aliases, ledger } from '../schema/ledger.ts';
import { offerSpans, offers } from '../schema/offers.ts';
import { indexRenamedOffers } from './derived.ts';
import { type AliasRow, gpuAliasRows } from './labeller.ts';

/** A record that some offers of one market, which had one label, now have another. */
export type Relabelling = { market: string; before: string; after: string; is_in_stock: boolean };

/** Covers the tables and the user's aliases. A change to the parser comes with a migration, which renames anyway. */
export function namesDigest({ aliases: { gpus = {}, providers = {} } }: Catalogue): string {
  const own = [gpus, providers].map((each) => Object.entries(each).sort());
  return hash(
    'sha256',
    JSON.stringify([GPU_MODELS, GPU_ALIASES, FILLER_WORDS, [...QUALIFIERS].join(), PROVIDERS, own]),
  );
}

/** Names everything anew, in the caller's transaction. Returns what became of each label that changed. */
export async function renameAll(transaction: Database, catalogue: Catalogue): Promise<Relabelling[]> {
  // A poll that has read the old names will find its feed changed, and start again with the new ones.
  await transaction.update(feeds).set({ version: sql`version + 1` });
  await transaction.update(ledger).set({ aliases: catalogue.aliases, names_digest: namesDigest(catalogue) });

  const stated = await transaction.execute<{ stated_gpu: StatedGpu }>(sql`
    select stated_gpu from (
      select stated_gpu from ${offers}
      union select stated_gpu from ${clusterSpans}
      union select stated_gpu from ${replicaSpans}
      union select stated_gpu from ${vacancySpans}
    ) stated
    where stated_gpu is not null`);
  const gpus = stated.map(({ stated_gpu }) => stated_gpu);
  await replaceAliases(transaction, catalogue, gpus);
  await renameProviders(transaction, catalogue);
  const relabellings = await relabelGpus(transaction, catalogue, gpus);
  await indexRenamedOffers(transaction);
  return relabellings;
}

async function replaceAliases(transaction: Database, catalogue: Catalogue, gpus: StatedGpu[]): Promise<void> {
  const rows: AliasRow[] = [
    ...catalogue.providerSpellings().map((spelling): AliasRow => ['providers', ...spelling]),
    ...countrySpellings().map((spelling): AliasRow => ['countries', ...spelling]),
    ...catalogueSpellings(catalogue).map((spelling): AliasRow => ['gpus', ...spelling]),
    ...gpus.flatMap((gpu) => gpuAliasRows(catalogue, gpu)),
  ];
  await transaction.delete(aliases);
  await transaction.execute(sql`select gpuledger_private.add_aliases(${JSON.stringify(rows)}::jsonb)`);
}

async function renameProviders(transaction: Database, catalogue: Catalogue): Promise<void> {
  for (const table of [offers, replicaSpans, vacancySpans]) {
    const stated = await transaction.selectDistinct({ name: table.stated_provider }).from(table);
    const names = stated.flatMap(({ name }) => (name ? { stated: name, name: catalogue.provider(name) } : []));
    await transaction.execute(sql`
      update ${table} set provider = named.name
      from jsonb_to_recordset(${JSON.stringify(names)}::jsonb) as named (stated text, name text)
      where stated_provider = named.stated and provider is distinct from named.name`);
  }
}

async function relabelGpus(transaction: Database, catalogue: Catalogue, gpus: StatedGpu[]): Promise<Relabelling[]> {
  const labels = sql`jsonb_to_recordset(${JSON.stringify(gpus.map((stated) => ({ stated, ...catalogue.gpu(stated) })))}::jsonb)
    as label (stated jsonb, gpu text, gpu_model text, gpu_memory_gb int, form_factor text)`;

  const relabellings = await transaction.execute<Relabelling>(sql`
    with pair as (
      select market, offer.gpu as before, label.gpu as after, bool_or(span.key is not null) as is_in_stock
      from ${offers} offer
      join ${labels} on label.stated = offer.stated_gpu
      left join ${offerSpans} span on span.key = offer.key and closed_as is null and stock <> ${SOLD_OUT}
      group by 1, 2, 3
    )
    select * from pair where (market, before) in (select market, before from pair where before <> after)
    order by market, before, is_in_stock desc, after`);

  await transaction.execute(sql`
    update ${offers} offer
    set gpu = label.gpu, gpu_model = label.gpu_model, gpu_memory_gb = label.gpu_memory_gb, form_factor = label.form_factor
    from ${labels}
    where label.stated = offer.stated_gpu and (offer.gpu, offer.gpu_model, offer.gpu_memory_gb, offer.form_factor)
      is distinct from (label.gpu, label.gpu_model, label.gpu_memory_gb, label.form_factor)`);
  for (const spans of [clusterSpans, replicaSpans, vacancySpans]) {
    await transaction.execute(sql`
      update ${spans} span set gpu = label.gpu from ${labels}
      where label.stated = span.stated_gpu and span.gpu is distinct from label.gpu`);
  }
  return relabellings;
}
