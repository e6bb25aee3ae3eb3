/** Loads what a poll of offers is compared with. Every poll does this for every offer, so it is written for speed. */
import { sql } from 'drizzle-orm';
import type { Database } from '../database/connect.ts';
import type { StatedGpu } from '../model/gpu.ts';
import type { Offer } from '../model/offer.ts';
import { offerSpans, offers, offerTerms } from '../schema/offers.ts';
import type { Span } from './spans.ts';

export interface OfferSpan
  extends Span,
    Pick<Offer, 'cloud_id' | 'stated_provider' | 'stated_gpu' | 'price_per_hour' | 'currency' | 'stock'> {
  terms_key: string;
  columns_digest: string;
}

export interface OpenSpans {
  spans: OfferSpan[];
  /** Looking a key up is quicker than hashing the identity again. */
  keysByIdentity: Map<string, string>;
}

type Row = Omit<OfferSpan, 'stated_gpu'> & { stated_gpu: string | null; identity: string | null };

export async function loadOpenSpans(db: Database, feedId: number): Promise<OpenSpans> {
  // Drizzle's query builder would take longer to map these rows than Postgres takes to find them.
  const rows = await db.execute<Row>(
    sql`
    select span.key::text, terms_key::text, columns_digest::text, valid_from, valid_to, missing_since,
      price_per_hour, currency, stock, cloud_id, stated_provider, stated_gpu::text, identity
    from ${offerSpans} span
    join ${offers} offer on offer.key = span.key
    join ${offerTerms} terms on terms.key = terms_key
    where feed_id = ${feedId} and closed_as is null`.inlineParams(),
  );

  // A feed repeats a few GPUs many times, so each is parsed once.
  const gpus = new Map<string | null, StatedGpu | null>();
  const keysByIdentity = new Map<string, string>();
  const spans = rows.map((row) => {
    if (!gpus.has(row.stated_gpu)) gpus.set(row.stated_gpu, JSON.parse(row.stated_gpu ?? 'null'));
    if (row.identity !== null) keysByIdentity.set(row.identity, row.key);
    return Object.assign(row, { stated_gpu: gpus.get(row.stated_gpu) ?? null });
  });
  return { spans, keysByIdentity };
}
