/** What collectors of offers share. */
import type { Rejection } from '../model/snapshot.ts';

/**
 * Makes the rejection of an item that lacks a field which it cannot do without, and names the first that is null.
 * `cloudId` keeps the offers that share it from being taken for gone.
 */
export function rejectOffer(cloudId: string | null, required: Record<string, unknown>): Rejection {
  const unusable = Object.keys(required).find((name) => required[name] === null);
  const which = cloudId ? `The offer ${JSON.stringify(cloudId)}` : 'An offer';
  return { id: cloudId, kind: 'rejected', reason: `${which} has no usable ${unusable}.` };
}
