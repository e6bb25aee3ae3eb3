/** The contract between a provider's folder and the rest of gpuledger. docs/adding-a-provider.md walks through it. */
import type * as z from 'zod';
import type { Transport } from '../http/client.ts';
import type { Tls } from '../http/connections.ts';
import type { Credentials, TokenEndpoint } from '../http/credentials.ts';
import type { Http } from '../http/http.ts';
import type { Cluster, KnownReplica } from '../model/cluster.ts';
import type { Offer } from '../model/offer.ts';
import type { Rate } from '../model/rate.ts';
import type { AnswerDate, Rejection, Revision } from '../model/snapshot.ts';
import type { Fields } from '../model/values.ts';
import type { Variables } from '../settings/environment.ts';

/** A type's own settings, with the address that every source has. */
export type SettingsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & { base_url?: string };

export interface Collector<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** The provider's name as people write it. */
  title: string;
  defaults: {
    /** Leave it out if the user must give the address. It has no version or other path that the API's calls share. */
    baseUrl?: string;
    /** A duration such as `5m`. */
    interval: string;
    requestsPerSecond: number;
    /** Give this for a list with a date of its own, which holds for as long however often it is polled. */
    staleAfter?: string;
  };
  auth: Auth;
  /** Set this if the API's address and credentials can be found elsewhere than in the settings, as in a kubeconfig. */
  access?: {
    /** The type's settings that say where to look. They cannot be used with `base_url`. */
    settings: string[];
    /** Finds the API at start-up, for a source with no `base_url`. Throws `UsageError` if it finds nothing. */
    find(settings: SettingsOf<Shape>, context: AccessContext): Access;
  };
  /** Set this if a file or a program can answer in place of an API. It is asked for a source with no `base_url`. */
  local?(settings: SettingsOf<Shape>, context: LocalContext): Pick<Access, 'baseUrl' | 'transport'>;
  /** Returns the variables from which it reads secrets by itself. No other source's program is given them. */
  secretVariables?(settings: SettingsOf<Shape>): string[];
  /** Why `gpuledger init` must not switch it on unasked, although it needs no key. It is a whole sentence. */
  optIn?: string;
  /** The settings that this type takes, besides those that every source has. */
  settings: Shape;
  /** Refuses settings that do not go together. It is also given those that every source has. */
  check?(settings: SettingsOf<Shape> & Fields, context: z.RefinementCtx): void;
  /** `source.name` is the name that the user gave this source in the settings. */
  feeds(settings: SettingsOf<Shape>, source: FeedContext): Feed[];
}

/** The function only lets TypeScript work out the type of the settings that `feeds` is given. */
export const defineCollector = <Shape extends z.ZodRawShape>(collector: Collector<Shape>): Collector => collector;

/** `needs` ends the sentence "it needs …", which someone reads when their key or OAuth client is refused. */
export type Auth =
  | { kind: 'none' }
  | {
      kind: 'key';
      needs: string;
      header?: string;
      /** The word before the key, if that is not the header's usual one. */
      scheme?: string;
      isOptional?: boolean;
      /** The type has no variable of its own, so a key is used only if the settings say where it is. */
      mustBeNamed?: boolean;
    }
  | { kind: 'oauth'; needs: string; token: TokenEndpoint };

export interface Surroundings {
  /** Paths in the settings are relative to this folder. */
  folder: string;
  variables: Variables;
}

/** The name and the timeout are the source's. */
export type AccessContext = Surroundings & { name: string; timeoutMs: number };

export interface Timing {
  intervalMs: number;
  staleAfterMs: number;
}

/** The timing is the source's. `isDefaultInterval` says that its settings have left the type's interval as it is. */
export type FeedContext = AccessContext & Timing & { isDefaultInterval: boolean };

/** Where an API is, and how to be let in. */
export interface Access {
  baseUrl: string;
  credentials: Credentials;
  /** Reads the certificates before each request, after the credentials have given their headers. */
  readTls(): Tls;
  /** This proxy is used in place of the one that the environment names. */
  proxyUrl?: string;
  /** This answers in place of the network. */
  transport?: Transport;
}

export interface LocalContext extends Pick<Surroundings, 'folder'> {
  /** Reads what a program of this source may know. Call it for each run, as keys are rotated. */
  readEnvironment(): ProgramEnvironment;
}

export interface ProgramEnvironment {
  /** The worker's variables with the source's own key, and with no other secret of the worker's. */
  variables: Variables;
  /** The source's key, and the secrets that were kept from the program, which it could still find in files. */
  secrets: string[];
}

export interface ReadContext<Known> {
  http: Http;
  /** Returns what the feed listed when it was last read, also before a restart. It is empty in a dry run. */
  lastKnown(): Promise<Known[]>;
}

export interface FeedOf<Item, Known, Context = ReadContext<Known>> {
  name: string;
  /** The settings that narrow what the feed sees. When they change, it retires and starts afresh. */
  scope?: Record<string, unknown>;
  /** Set this if the feed is not polled as often as the rest of its source. */
  timing?: Timing;
  /**
   * Whether an item that is there can be missed, because the list is read in pages that shift while it changes. The
   * readings of one poll are then merged. Otherwise the last reading stands alone.
   */
  maySlip: boolean;
  /** Set this if the feed reads only what the settings name, so that what it stops reading is not gone. */
  readsOnlyNamed?: boolean;
  /**
   * Add an entry when a release makes a feed of offers read the same answers differently, and never remove one. The
   * first poll after the upgrade then makes no `listed` or `delisted` event of the offers that the entry names.
   */
  revisions?: Revision[];
  /** The words that the data's licence asks for, wherever the data is shown or saved. */
  credit?: string;
  /** Set this if the feed republishes others' prices, so that a provider's own source comes first. */
  isSecondHand?: boolean;
  /**
   * Yields everything that the feed lists now, and a `Rejection` for each item that cannot be read. It throws
   * `PollError` if the list cannot be had whole. It may be called several times in one poll. A list that is only as
   * fresh as the date in its data also yields an `AnswerDate`. A provider's own list is as fresh as the poll.
   */
  read(context: Context): AsyncIterable<Item | Rejection | AnswerDate>;
}

/** The time from `since` up to, but not including, `until`. `lastKnown` returns what the past listed before `since`. */
export interface PastContext<Known> extends ReadContext<Known> {
  since: Date;
  until: Date;
}

/** Everything that a feed listed at one moment. What it lacks is gone. */
export interface PastSnapshot<Item> {
  at: Date;
  items: Iterable<Item | Rejection>;
  /** How long it holds if no other follows. The default is `stale_after`. In a log of changes, it holds up to `until`. */
  staleAfterMs?: number;
}

/** How a feed reads the time before its first poll. That time is asked for in slices, oldest first. */
export interface Past<Item, Known> {
  /** How far back to read. This is the setting `backfill` of `pastSettings`, or what the API keeps if that is less. */
  reachMs: number;
  /**
   * The longest slice. Slices are cut at its multiples, so those of a day are UTC days. Each is read under the limits
   * of one poll and is then saved, so it should take only a few requests.
   */
  sliceMs: number;
  /**
   * Yields the snapshots of one slice, oldest first, and none if the API has nothing from that time. One from outside the
   * slice is ignored. If it throws `PollError`, the same slice is asked for again later.
   */
  read(context: PastContext<Known>): AsyncIterable<PastSnapshot<Item>>;
}

/** A function that makes an offer from its arguments alone, and changes none of them. */
export type Translate<Inputs extends unknown[]> = (...inputs: Inputs) => Offer | Rejection;

export interface OfferContext extends ReadContext<Offer> {
  /**
   * Wraps a translation, so that it is spared for arguments that the last reading had too. That pays in a long list.
   * Only plain JSON is compared, and a function that was made anew for this reading reuses nothing.
   */
  reusing?<Inputs extends unknown[]>(translate: Translate<Inputs>): Translate<Inputs>;
}

export interface OfferFeed extends FeedOf<Offer, Offer, OfferContext> {
  kind: 'offers';
  /**
   * Set this if `read` depends on anything but its settings, its answers and `lastKnown`, such as the clock or what it
   * has kept from an earlier poll. Otherwise a worker reuses the last reading while those stay the same.
   */
  hasOtherInputs?: boolean;
  past?: Past<Offer, Offer>;
}

export interface ClusterFeed extends FeedOf<Cluster, KnownReplica> {
  kind: 'clusters';
  startupGraceMs: number;
  past?: Past<Cluster, KnownReplica>;
}

export interface RateContext extends ReadContext<Rate> {
  /** Returns the first day of the ledger's offers, replicas or commitments that has no rate of this feed from the week before it. */
  firstDayWithoutRate?(): Promise<string | undefined>;
}

/** A rate is never taken for gone, so this feed may yield only the latest days. It is handed the last day that it stored. */
export type RateFeed = FeedOf<Rate, Rate, RateContext> & { kind: 'rates' };
export type Feed = OfferFeed | ClusterFeed | RateFeed;
