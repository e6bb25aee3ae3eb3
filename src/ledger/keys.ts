/**
 * The keys of stored rows. They are made from content, so that a poll can write without first asking for ids.
 * Stored history depends on every character that is hashed here: a change needs a migration that rewrites the keys.
 */
import { hash } from 'node:crypto';
import type { Terms } from '../model/offer.ts';

/**
 * Returns 63 bits of SHA-256, as the text of a Postgres bigint. Among a million keys, the chance that any two collide
 * is 5 in 100 million.
 */
export const digest = (content: string): string =>
  (BigInt(`0x${hash('sha256', content).slice(0, 16)}`) >> 1n).toString();

export const offerKey = (feedId: number, identity: string): string => digest(feedId + identity);

export const clusterKey = (feedId: number, clusterId: string): string => digest(JSON.stringify([feedId, clusterId]));

export const replicaKey = (feedId: number, clusterId: string, replicaId: string): string =>
  digest(JSON.stringify([feedId, clusterId, replicaId]));

/** The columns are listed, so that the order in which a collector sets them decides nothing. */
const columnsText = (terms: Terms) =>
  JSON.stringify([
    terms.extras_per_hour,
    terms.interconnect_type,
    terms.interconnect_gbps,
    terms.prepaid_hours,
    terms.is_variable_price,
    terms.vcpus,
    terms.memory_gb,
    terms.disk_gb,
  ]);

export const termsText = (terms: Terms): string => columnsText(terms) + terms.details;

export const termsKey = (terms: Terms): string => digest(termsText(terms));

export const columnsDigest = (terms: Terms): string => digest(columnsText(terms));
