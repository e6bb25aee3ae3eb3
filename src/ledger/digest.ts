import { hash } from 'node:crypto';

/**
 * 63 bits of SHA-256, as the text of a Postgres bigint. Keys made from content let a poll write without first
 * asking for ids. Among a million keys, the chance that any two collide is 5 in 100 million.
 */
export const digest = (content: string): string =>
  (BigInt(`0x${hash('sha256', content).slice(0, 16)}`) >> 1n).toString();
