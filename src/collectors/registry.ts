import { aion } from './aion/index.ts';
import type { Collector } from './collector.ts';
import { openrelay } from './openrelay/index.ts';
import { prime } from './prime/index.ts';

/** By the `type` of a source. */
export const COLLECTORS: Record<string, Collector> = { prime, openrelay, aion };
