/**
 * This is the step from stored format 1 to 2. It gives each offer the identity that its collector or an import would
 * give it today, and the key that follows from that. The old key stays as the public `offer_id`.
 *
 * Format 1 took offers that differ only in region, interconnect or term for one, so the spans of one old offer may be
 * of several offers. Each of these variants gets a row. Only the variant of the last span can be listed again.
 *
 * The tables are between two formats here, so they are read and written in plain SQL.
 */
import { sql } from 'drizzle-orm';
import { translateOffer } from '../../collectors/prime/translate.ts';
import type { Database } from '../../database/connect.ts';
import { rowIdentity } from '../../import/row-identity.ts';
import { columnsDigest, offerKey, termsKey } from '../../ledger/keys.ts';
import { BUILT_IN_CATALOGUE } from '../../model/catalogue/catalogue.ts';
import { mendFormat1Parts } from '../../model/catalogue/format-1.ts';
import { stateGpu } from '../../model/gpu.ts';
import { type Market, marketFor, type Offer, type Terms } from '../../model/offer.ts';
import { isRejection } from '../../model/snapshot.ts';
import { canonicalJson, type Fields } from '../../model/values.ts';
import { dropAlertsOnReservedOffers } from './reserved-alerts.ts';

const ROWS_PER_STATEMENT = 5000;

type Variant = Pick<Offer, 'cloud_id' | 'gpu_count' | 'multi_node' | 'region' | 'data_center' | 'country'> &
  Pick<Terms, 'interconnect_type' | 'interconnect_gbps' | 'prepaid_hours'> & {
    variant_id: number;
    old_key: string;
    is_last: boolean;
    feed_id: number;
    origin: 'poll' | 'import';
    provider: string | null;
    gpu: string | null;
    gpu_model: string | null;
    gpu_memory_gb: number | null;
    form_factor: string | null;
    market: Market;
    currencies: string[];
    /** These are the details of its last span. They are null if pruning has left the offer no span. */
    details: Fields | null;
  };

export async function giveOffersIdentities(transaction: Database): Promise<void> {
  await transaction.execute(sql`set local search_path = gpuledger_private, pg_temp`);
  await dropAlertsOnReservedOffers(transaction);
  const variants = await findVariants(transaction);
  const taken = new Set<string>();
  const rows = variants.map((variant) => newOfferRow(variant, taken));

  await transaction.execute(sql`create temporary table new_keys (variant_id int, key bigint)`);
  await inBatches(rows, (json) =>
    transaction.execute(sql`
      with inserted as (insert into offers select * from jsonb_populate_recordset(null::offers, ${json}::jsonb))
      insert into new_keys select * from jsonb_to_recordset(${json}::jsonb) as new (variant_id int, key bigint)`),
  );
  await moveSpans(transaction);
  await digestOpenTerms(transaction);
  await transaction.execute(sql`set local search_path = pg_catalog, pg_temp`);
}

async function inBatches(rows: object[], write: (json: string) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    await write(JSON.stringify(rows.slice(start, start + ROWS_PER_STATEMENT)));
  }
}

async function findVariants(transaction: Database): Promise<Variant[]> {
  await transaction.execute(sql`
    create temporary table span_terms as
    select span.key, terms_key, last_from, currency, region, interconnect_type, interconnect_gbps, prepaid_hours,
      dense_rank() over (
        order by span.key, region, interconnect_type, nullif(interconnect_gbps, 0), nullif(prepaid_hours, 0)
      )::int as variant_id
    from (
      select key, terms_key, coalesce(currency, '') as currency, max(valid_from) as last_from
      from offer_spans
      group by 1, 2, 3
    ) span
    join offer_terms terms on terms.key = terms_key;
    analyze span_terms`);

  return transaction.execute<Variant>(sql`
    with variant as (
      select distinct on (variant_id) *, last_from = max(last_from) over (partition by key) as is_last
      from span_terms
      order by variant_id, last_from desc
    ),
    currencies as (select variant_id, array_agg(distinct currency) as currencies from span_terms group by variant_id)
    select offer.key::text as old_key, coalesce(variant_id, 0) as variant_id, coalesce(is_last, true) as is_last,
      feed_id, origin, provider, cloud_id, gpu, gpu_model, gpu_memory_gb, form_factor, gpu_count, multi_node, market,
      case when variant_id is null then nullif(regions[1], '') else variant.region end as region, data_center, country,
      variant.interconnect_type, variant.interconnect_gbps, variant.prepaid_hours,
      coalesce(currencies.currencies, offer.currencies) as currencies,
      details
    from offers offer
    join feeds on feeds.id = feed_id
    left join variant using (key)
    left join currencies using (variant_id)
    left join offer_terms terms on terms.key = variant.terms_key
    order by last_from desc nulls last, offer.key`);
}

/** The labels stay as they were, so that the renaming at the end of the upgrade can tell which alerts must follow. */
function newOfferRow(variant: Variant, taken: Set<string>) {
  const { variant_id, old_key, feed_id, provider, gpu, gpu_model, gpu_memory_gb, form_factor, currencies } = variant;
  const {
    identity: found,
    terms: _terms,
    ...columns
  } = (variant.origin === 'poll' && asPrimeOffer(variant)) || asRow(variant);
  const canContinue = variant.is_last && found && !taken.has(feed_id + found);
  if (canContinue) taken.add(feed_id + found);
  return {
    ...columns,
    ...{ variant_id, feed_id, provider, gpu, gpu_model, gpu_memory_gb, form_factor, currencies },
    key: offerKey(feed_id, canContinue ? found : `variant ${variant_id} of ${old_key}`),
    identity: canContinue ? found : null,
    inherited_key: old_key,
  };
}

/** Prime was the only source of offers, and what it sent is in the columns and the details between them. */
function asPrimeOffer(variant: Variant): Offer | null {
  const item = {
    ...variant.details,
    cloudId: variant.cloud_id,
    provider: variant.provider,
    gpuCount: variant.gpu_count,
    region: variant.region,
    dataCenter: variant.data_center,
    country: variant.country,
    interconnect: variant.interconnect_gbps,
    interconnectType: variant.interconnect_type,
    prepaidTime: variant.prepaid_hours,
  };
  const offer = translateOffer(item, variant.multi_node);
  return isRejection(offer) ? null : offer;
}

/** The source's own words are lost, so the parts of the old label stand in for them. */
function asRow(variant: Variant) {
  const { cloud_id, multi_node, region, data_center, country, gpu_model: name } = variant;
  const parts = name ? { name, memory_gb: variant.gpu_memory_gb, form_factor: variant.form_factor } : null;
  const mended = parts && mendFormat1Parts(parts);
  // Format 1 read "8x H100" as one GPU of the model "8X H100". Left at 1, a node's price would pass for one H100's.
  const namedCount = mended && variant.gpu_count === 1 ? BUILT_IN_CATALOGUE.countIn(mended.name) : null;
  const gpu_count = namedCount ?? variant.gpu_count;
  const offer = {
    ...{ cloud_id, gpu_count, multi_node, region, data_center, country, terms: variant },
    stated_provider: variant.provider,
    stated_gpu: mended && stateGpu({ ...mended, count: gpu_count > 1 ? gpu_count : null }),
    market: marketFor(variant.market, variant.prepaid_hours),
  };
  // A later file finds the offer by what format 1 would have made of its row, so the identity is not mended.
  return { ...offer, identity: variant.origin === 'import' ? rowIdentity({ ...offer, stated_gpu: parts }) : null };
}

async function moveSpans(transaction: Database): Promise<void> {
  await transaction.execute(sql`
    create temporary table moves as
    select distinct span_terms.key as old_key, terms_key, new_keys.key as new_key
    from span_terms join new_keys using (variant_id);
    create unique index on moves (old_key, terms_key);
    analyze moves;
    create function pg_temp.new_key(span_key bigint, span_terms_key bigint) returns bigint language plpgsql stable as $$
    begin
      return (select new_key from pg_temp.moves where (old_key, terms_key) = (span_key, span_terms_key));
    end $$`);
  // Unlike an update, this writes the table anew and leaves no dead rows behind.
  await transaction.execute(sql`
    alter table offer_spans alter column key type bigint using pg_temp.new_key(key, terms_key);
    analyze offer_spans;
    delete from offers where inherited_key is null;
    drop function pg_temp.new_key;
    drop table moves, new_keys, span_terms`);
}

/** Keys the terms of the open spans as a poll now does, so that the next poll finds nothing changed. */
async function digestOpenTerms(transaction: Database): Promise<void> {
  const open = await transaction.execute<Omit<Terms, 'details'> & { old_key: string; details: Fields }>(sql`
    select key::text as old_key, extras_per_hour, interconnect_type, interconnect_gbps, prepaid_hours,
      is_variable_price, vcpus, memory_gb, disk_gb, details
    from offer_terms
    where key in (select terms_key from offer_spans where closed_as is null)`);
  const rows = open.map((row) => {
    const terms = { ...row, details: canonicalJson(row.details) };
    return { ...row, key: termsKey(terms), columns_digest: columnsDigest(terms) };
  });
  await inBatches(rows, (json) =>
    transaction.execute(sql`
      with inserted as (
        insert into offer_terms select * from jsonb_populate_recordset(null::offer_terms, ${json}::jsonb)
        on conflict do nothing
      )
      update offer_spans set terms_key = new.key
      from jsonb_to_recordset(${json}::jsonb) as new (old_key bigint, key bigint)
      where terms_key = new.old_key and closed_as is null`),
  );
}
