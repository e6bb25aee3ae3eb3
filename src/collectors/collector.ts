/** The contract between a provider's folder and the rest of gpuledger. */
import type { z } from 'zod';
import type { Http } from '../http/client.ts';
import type { Cluster } from '../model/cluster.ts';
import type { Offer } from '../model/offer.ts';
import type { Reading } from '../model/snapshot.ts';
import type { SourceSettings } from '../settings/source.ts';

export interface Collector {
  /** Ends the sentence "the key needs …". */
  keyScope: string;
  /** Parses a source's settings into its feeds. */
  schema: z.ZodType<SourcePlan>;
}

export interface SourcePlan {
  settings: SourceSettings;
  feeds: Feed[];
}

export interface FeedOf<Item> {
  name: string;
  /** The settings that narrow what the feed sees. When they change, it retires and starts afresh. */
  scope: Record<string, unknown>;
  /** False if it reads only what the settings name, so that what it stops reading is not gone. */
  listsEverything: boolean;
  /** One pass through the whole list. Throws `PollError` if that cannot be had. */
  read(http: Http): Promise<Reading<Item>>;
}

export type OfferFeed = FeedOf<Offer> & { kind: 'offers' };
export type ClusterFeed = FeedOf<Cluster> & { kind: 'clusters'; startupGraceMs: number };
export type Feed = OfferFeed | ClusterFeed;
