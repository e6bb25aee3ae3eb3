import { HOUR_MS } from '../../model/duration.ts';
import { PollError } from '../../model/errors.ts';
import { type Market, makeOffer, type Offer } from '../../model/offer.ts';
import type { Rejection } from '../../model/snapshot.ts';
import { count, type Fields, fields, identifier, instant, positive, text } from '../../model/values.ts';
import { requireList, requireSome } from '../answers.ts';
import type { PastSnapshot } from '../collector.ts';
import { rejectOffer } from '../offers.ts';

const MARKETS = new Map<unknown, Market>([
  ['on-demand', 'list'],
  ['secure', 'list'],
  ['spot', 'list_spot'],
]);
/** These are third parties' machines, prices for calls to a model, and the lowest quotes for long terms. */
const LEFT_OUT_KINDS = new Set<unknown>(['community', 'marketplace', 'serverless', 'reserved']);

/** Each provider is read within a few hours before the list is made. An older row is from an earlier list. */
const MAX_ROW_AGE_MS = 12 * HOUR_MS;
const MAX_GPUS = 1024;

export async function translateList(
  answer: unknown,
  path: string,
  lastKnown: () => Promise<Offer[]>,
): Promise<PastSnapshot<Offer>> {
  const { offers, providers, generated_at } = fields(answer);
  const rows = requireList(offers, answer, `The answer of ${path}`).map(fields);
  const at = instant(generated_at);
  if (!at) throw new PollError('bad_response', `${path} has no usable generated_at, so its age is not known.`);
  const rentals = requireSome(
    rows.filter(({ kind }) => !LEFT_OUT_KINDS.has(kind)),
    `${path} lists no rental`,
  );

  const unreadProviders = new Set<unknown>();
  for (const [provider, state] of Object.entries(fields(providers))) {
    if (fields(state).stale === true || fields(state).ok === false) unreadProviders.add(provider);
  }
  const isOld = ({ fetched_at }: Fields) => +at - +(instant(fetched_at) ?? at) > MAX_ROW_AGE_MS;

  const items: (Offer | Rejection)[] = [];
  const unread = new Map<string | null, Rejection>();
  for (const row of rentals) {
    if (!unreadProviders.has(row.provider) && !isOld(row)) items.push(translateRow(row));
    else unread.set(productOf(row), noNews(productOf(row), identifier(row.provider)));
  }
  // The list may also have dropped the rows of a provider that it could not read.
  for (const { cloud_id, stated_provider } of unreadProviders.size > 0 ? await lastKnown() : []) {
    if (unreadProviders.has(stated_provider)) unread.set(cloud_id, noNews(cloud_id, stated_provider));
  }
  unread.delete(null);
  return { at, items: [...items, ...unread.values()] };
}

/** The list has no ids, so a product is one GPU of one provider. */
function productOf(row: Fields): string | null {
  const provider = identifier(row.provider);
  const gpu = identifier(row.gpu);
  return provider && gpu && `${provider}/${gpu}`;
}

const noNews = (id: string | null, provider: string | null): Rejection => ({
  id,
  kind: 'rejected',
  reason: `The list's publisher could not read ${JSON.stringify(provider)}, so its old prices are not taken for new.`,
  isExpected: true,
});

function translateRow(row: Fields): Offer | Rejection {
  const provider = identifier(row.provider);
  const gpu = identifier(row.gpu);
  const market = MARKETS.get(row.kind) ?? null;
  const gpus = count(row.min_gpus ?? 1, MAX_GPUS) || null;
  const usd_hr = positive(row.usd_hr);
  if (!provider || !gpu || !market || !gpus || !usd_hr) {
    return rejectOffer(productOf(row), { provider, gpu, kind: market, min_gpus: gpus, usd_hr });
  }

  // One slug can stand for cards of two sizes, or for a card and a part of it. Only the memory tells them apart.
  const vram_gb = positive(row.vram_gb);
  const region = identifier(row.region);
  return makeOffer({
    // Stored history depends on these fields, so they must not change.
    identity: { provider, gpu, vram_gb, gpus, market, region },
    provider,
    cloud_id: productOf(row),
    gpu: { name: gpu, memory_gb: vram_gb },
    gpu_count: gpus,
    market,
    region,
    // `usd_hr` has been rounded, which would show in the price of a whole machine.
    price_per_hour: positive(Number(row.usd_hr) * gpus),
    currency: 'USD',
    details: { source_url: text(row.source_url) },
  });
}
