import { DAY_MS } from '../model/duration.ts';
import type { Absence } from '../model/snapshot.ts';
import type { closing } from '../schema/columns.ts';

type Closing = (typeof closing.enumValues)[number];

/** See `spanColumns` for what the times mean. */
export interface Span extends Ending {
  key: string;
  valid_from: Date;
}

/** Where a snapshot stands in its feed's history. */
export interface SnapshotTime {
  at: Date;
  /** How long the previous snapshot held. This is null for a feed's first snapshot. */
  knownUntil: Date | null;
  /** When the feed was retired, if that was between the previous snapshot and this one. */
  retiredAt: Date | null;
}

export interface Ending {
  valid_to: Date | null;
  closed_at: Date | null;
  closed_as: Closing | null;
  missing_since: Date | null;
}

export const GOES_ON: Ending = { valid_to: null, closed_at: null, closed_as: null, missing_since: null };

/** A change to `details` alone begins a span only once the last is this old, as such fields may move at every poll. */
export const DETAILS_SPACING_MS = DAY_MS;

const earlier = (a: Date | null, b: Date) => (a && a <= b ? a : b);

/**
 * The last known span of everything in one feed, in memory, and the edits that snapshots have made to them.
 * Offers, clusters and replicas all follow these rules.
 */
export class Spans<Open extends Span> {
  readonly #open: Map<string, Open>;
  /** Every poll asks for these few, and looking through all spans for them would be slow. */
  readonly #missing: Set<Open>;
  readonly #unsaved = new Set<Open>();
  /** The stored spans that have been given another ending. */
  readonly #edited = new Set<Open>();

  constructor(open: Open[]) {
    this.#open = new Map(open.map((span) => [span.key, span]));
    this.#missing = new Set(open.filter((span) => span.missing_since !== null));
  }

  get(key: string): Open | undefined {
    return this.#open.get(key);
  }

  get size(): number {
    return this.#open.size;
  }

  all(): Open[] {
    return [...this.#open.values()];
  }

  /** Returns the spans of those keys that have one. */
  of(keys: Iterable<string>): Open[] {
    return [...keys].flatMap((key) => this.#open.get(key) ?? []);
  }

  where(isWanted: (span: Open) => boolean): Open[] {
    return this.all().filter(isWanted);
  }

  /** Returns the spans that a snapshot has lacked, and that are not yet taken for gone. */
  missing(): Open[] {
    return [...this.#missing];
  }

  /** Returns the spans whose keys are not among these. */
  allBut(keys: Set<string>): Open[] {
    const others: Open[] = [];
    for (const [key, span] of this.#open) if (!keys.has(key)) others.push(span);
    return others;
  }

  /** Accounts for the time before a snapshot, and returns true if the feed was stale or retired in it. */
  advance(time: SnapshotTime): boolean {
    const { at, knownUntil, retiredAt } = time;
    if (!retiredAt && !(knownUntil && knownUntil < at)) return false;
    for (const span of this.#open.values()) {
      this.#hold(span, time, span.missing_since);
      if (retiredAt) this.#close(span, retiredAt, 'unknown');
    }
    return true;
  }

  /** Lets a span go on, as its state was seen again. Returns false if it went stale first, and so needs a successor. */
  extend(span: Open, at: Date): boolean {
    if (!span.valid_to) return true;
    if (span.valid_to < at) return false;
    this.#end(span, GOES_ON);
    return true;
  }

  /** Makes `span` the last known state of its key. */
  begin(span: Open): void {
    const previous = this.get(span.key);
    if (previous) this.#close(previous, span.valid_from, 'changed');
    this.#open.set(span.key, span);
    this.#unsaved.add(span);
  }

  /**
   * Deals with every span whose key a snapshot did not have, and returns how many it closed. If the snapshot speaks of
   * only some keys, `scope` has those.
   */
  sweep(seen: Set<string>, time: SnapshotTime, absenceOf: (span: Open) => Absence, scope?: Iterable<string>): number {
    if (seen.size === this.size) return 0;
    const unseen = scope ? this.of(new Set(scope)).filter(({ key }) => !seen.has(key)) : this.allBut(seen);
    return this.sweepUnseen(unseen, time, absenceOf);
  }

  /** Does the same as `sweep`, for a caller that has found those spans already. */
  sweepUnseen(unseen: Open[], time: SnapshotTime, absenceOf: (span: Open) => Absence): number {
    const before = this.size;
    for (const span of unseen) {
      const absence = absenceOf(span);
      if (absence === 'unconfirmed') this.#hold(span, time, span.missing_since ?? time.at);
      else if (absence === 'unread') this.#hold(span, time, null);
      else this.#close(span, time.at, absence === 'gone' ? 'gone' : 'unknown');
    }
    return before - this.size;
  }

  /** Returns the edits since the last call: new endings for stored spans, and new spans, which later snapshots go on to change. */
  takeEdits(): { ended: Span[]; begun: Open[] } {
    const begun = [...this.#unsaved];
    const ended = Array.from(this.#edited, ({ key, valid_from, valid_to, closed_at, closed_as, missing_since }) => ({
      key,
      valid_from,
      valid_to,
      closed_at,
      closed_as,
      missing_since,
    }));
    this.#unsaved.clear();
    this.#edited.clear();
    return { ended, begun };
  }

  /** Keeps a span as the last known state, but lets it run out when the last snapshot that had it does. */
  #hold(span: Open, { knownUntil }: SnapshotTime, missing_since: Date | null): void {
    const valid_to = knownUntil && earlier(span.valid_to, knownUntil);
    if (valid_to === span.valid_to && missing_since === span.missing_since) return;
    this.#end(span, { ...GOES_ON, valid_to, missing_since });
  }

  #close(span: Open, at: Date, closed_as: Closing): void {
    this.#end(span, { valid_to: earlier(span.valid_to, at), closed_at: at, closed_as, missing_since: null });
    this.#open.delete(span.key);
  }

  #end(span: Open, ending: Ending): void {
    span.valid_to = ending.valid_to;
    span.closed_at = ending.closed_at;
    span.closed_as = ending.closed_as;
    span.missing_since = ending.missing_since;
    if (span.missing_since) this.#missing.add(span);
    else this.#missing.delete(span);
    if (!this.#unsaved.has(span)) this.#edited.add(span);
  }
}

export const keysOf = (spans: Span[]): Set<string> => new Set(spans.map(({ key }) => key));
