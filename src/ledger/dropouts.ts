/**
 * A reseller's list sometimes loses a whole provider for some minutes, and a whole list sometimes comes back empty.
 * Nobody sells out of three GPU models in one moment, so such a dropout is believed only once it has lasted.
 */
import { HOUR_MS } from '../model/duration.ts';
import { counted } from '../model/format.ts';
import type { Problem } from '../model/snapshot.ts';
import { keysOf, type Span } from './spans.ts';

const LEAST_MODELS = 3;
const BELIEVED_AFTER_MS = HOUR_MS;

export type MissingOffer = Span & { provider: string | null; gpu_model: string | null };

/** Returns the keys of the missing offers that are part of a dropout. `listed` has the providers that are there. */
export function findDropout(
  missing: MissingOffer[],
  listed: Set<string | null>,
  at: Date,
): { keys: Set<string>; problem?: Problem } {
  const providers = [...new Set(missing.map(({ provider }) => provider))].filter((provider) => !listed.has(provider));
  const groups =
    listed.size === 0 ? [missing] : providers.map((provider) => missing.filter((offer) => offer.provider === provider));
  const held = groups
    .filter((group) => new Set(group.flatMap(({ gpu_model }) => gpu_model ?? [])).size >= LEAST_MODELS)
    // The offers of one dropout may have gone over several polls, and it lasts from when the last of them did.
    .filter((group) => group.some(({ missing_since }) => +at - +(missing_since ?? at) < BELIEVED_AFTER_MS))
    .flat();
  if (held.length === 0) return { keys: new Set() };

  const whose = listed.size === 0 ? 'the list' : [...new Set(held.map(({ provider }) => provider))].join(' and ');
  const message =
    `All ${counted(held.length, 'offer')} of ${whose} are missing at once, which is more likely a fault of the source ` +
    'than a sell-out. They are delisted if it lasts for an hour.';
  return { keys: keysOf(held), problem: { kind: 'dropout', message } };
}
