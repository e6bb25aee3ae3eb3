/** Keeps the usual prices of the rules on offers, as a month's mean is by far the slowest thing that they ask. */
import { sql } from 'drizzle-orm';
import pLimit from 'p-limit';
import type { Database } from '../database/connect.ts';
import { lastBackfillAt } from '../ledger/backfills.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../model/duration.ts';
import { creditsOf } from '../queries/credits.ts';
import { labelledFilters, type Row, select } from '../queries/select.ts';
import type { Filters } from '../settings/filters.ts';

/** `credits` are those of the sources whose prices it rests on. */
export type UsualPrice = Row<'price_summary'> & { credits: string[] };

export const USUAL_DAYS = 30;
/** A GPU that was in stock for less time than this has no price that one could wait for. */
const NEEDS_HOURS_IN_STOCK = 6;
/** A month's mean hardly moves in this time. */
const RENEW_AFTER_MS = 10 * MINUTE_MS;
/** A price that could not be renewed for this long is no longer used. */
const USABLE_FOR_MS = HOUR_MS;

/** The usual prices under one set of filters, in one currency. */
interface Entry {
  filters: Filters;
  currency: string;
  /** The time of the last check that wanted these prices. */
  wantedAt: Date;
  latest?: { prices: UsualPrice[]; at: Date };
  underWay?: Promise<UsualPrice[]>;
  /** When the prices were last asked for, whether or not that succeeded. */
  triedAt?: Date;
}

/** The clock may have stepped back since `at`. */
const isYoungerThan = (durationMs: number, at: Date, now: Date) => Math.abs(+now - +at) < durationMs;

export class UsualPrices {
  readonly #db: Database;
  readonly #entries = new Map<string, Entry>();
  /** A query's timeout would otherwise run while it waits for the connection. */
  readonly #inTurn = pLimit(1);
  #lastBackfillMs: number | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Returns what is known already, which may be nothing, and has `renew` work it out from now on. */
  atHand(filters: Filters, currency: string, now: Date): UsualPrice[] {
    return usablePrices(this.#wanted(filters, currency, now)) ?? [];
  }

  /** Works like `atHand`, but waits if nothing is known. */
  async waitFor(filters: Filters, currency: string, now: Date): Promise<UsualPrice[]> {
    const entry = this.#wanted(filters, currency, now);
    return usablePrices(entry) ?? this.#workOut(entry);
  }

  /**
   * Works out the prices that are missing, old or from before a backfill, and returns the errors of those that failed.
   * They are asked for one at a time, so that a rule which is waiting has at most one of them ahead of it.
   */
  async renew(signal: AbortSignal): Promise<unknown[]> {
    if (this.#entries.size === 0) return [];
    const lastBackfillMs = (await lastBackfillAt(this.#db))?.getTime();
    const hasNewPast = lastBackfillMs !== this.#lastBackfillMs;
    this.#lastBackfillMs = lastBackfillMs;

    const errors: unknown[] = [];
    for (const entry of this.#entries.values()) {
      const isRecent = !hasNewPast && entry.triedAt && isYoungerThan(RENEW_AFTER_MS, entry.triedAt, entry.wantedAt);
      if (!isRecent && !signal.aborted) await this.#workOut(entry).catch((error) => errors.push(error));
    }
    return errors;
  }

  #wanted(filters: Filters, currency: string, now: Date): Entry {
    const key = JSON.stringify([filters, currency]);
    const entry = this.#entries.get(key) ?? { filters, currency, wantedAt: now };
    entry.wantedAt = now;
    this.#entries.set(key, entry);
    return entry;
  }

  #workOut(entry: Entry): Promise<UsualPrice[]> {
    entry.underWay ??= this.#inTurn(async () => {
      const { filters, currency, wantedAt: at } = entry;
      // The window begins at a whole hour, as it does for the commands and the dashboards.
      const since = new Date(+at - (+at % HOUR_MS) - USUAL_DAYS * DAY_MS);
      const question = { ...labelledFilters(filters), since, until: at, in_currency: currency };
      const isUsable = sql`where currency = ${currency} and in_stock_hours >= ${NEEDS_HOURS_IN_STOCK}`;
      try {
        const rows = await select(this.#db, 'price_summary', question, isUsable);
        const hasCredits = (await creditsOf(this.#db, question)).length > 0;
        const prices: UsualPrice[] = [];
        for (const row of rows) {
          const own = { ...question, gpus: [row.gpu], markets: [row.market] };
          prices.push({ ...row, credits: hasCredits ? await creditsOf(this.#db, own) : [] });
        }
        entry.latest = { prices, at };
        return entry.latest.prices;
      } finally {
        entry.triedAt = at;
        entry.underWay = undefined;
      }
    });
    return entry.underWay;
  }
}

const usablePrices = ({ latest, wantedAt }: Entry) =>
  latest && isYoungerThan(USABLE_FOR_MS, latest.at, wantedAt) ? latest.prices : undefined;
