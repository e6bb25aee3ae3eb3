/** The polls of one simulated source. They depend only on the time since the start, so a history can be continued. */
import { chance } from '../../src/demo/chance.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/model/duration.ts';
import { range } from '../../test/support/ticks.ts';
import { configurationOf, priceOf, stockOf } from './offers.ts';

const OUTAGE_SPACING_MS = 90 * DAY_MS;

/** The worker is down once in 90 days, from the third day on, for 40 minutes and for 8 hours by turns. */
function isWorkerDown(elapsedMs) {
  const sinceMs = (elapsedMs % OUTAGE_SPACING_MS) - 2.3 * DAY_MS;
  return sinceMs >= 0 && sinceMs < (Math.floor(elapsedMs / OUTAGE_SPACING_MS) % 2 ? 8 * HOUR_MS : 40 * MINUTE_MS);
}

/** Each API fails once in 90 days, for between 15 minutes and 16 hours, so some outages outlast the six-hour rule. */
function isApiDown({ seed }, elapsedMs) {
  const period = Math.floor(elapsedMs / OUTAGE_SPACING_MS);
  const sinceMs = (elapsedMs % OUTAGE_SPACING_MS) - (1 + 88 * chance(seed, period, 1)) * DAY_MS;
  return sinceMs >= 0 && sinceMs < 15 * MINUTE_MS * 64 ** chance(seed, period, 2);
}

/** What a source lists, which `advance` moves on by one interval. */
class Listing {
  /** The listed offers, by their identity. */
  items = new Map();
  /** The identities that were listed, delisted or given a state since this set was last cleared. */
  touched = new Set();
  #source;
  #listed;
  #absent;
  #nextNumber = 0;
  #draws = 0;
  #day = 0;

  constructor(source) {
    this.#source = source;
    this.#listed = range(0, source.offers).map(() => this.#newConfiguration());
    this.#absent = source.absent === Infinity ? null : range(0, source.absent).map(() => this.#newConfiguration());
    for (const configuration of this.#listed) this.#list(configuration);
  }

  advance() {
    const source = this.#source;
    this.#day += source.intervalMs / DAY_MS;
    this.#forSome(source.replacementsPerDay, (goes, place) => {
      this.items.delete(goes.offer.identity);
      this.touched.add(goes.offer.identity);
      this.#listed[place] = this.#successorOf(goes);
      this.#list(this.#listed[place]);
    });
    this.#forSome(source.priceChangesPerDay, (each) => this.#change(each, { price_per_hour: this.#price(each) }));
    this.#forSome(source.stockChangesPerDay, (each) => this.#change(each, { stock: this.#stock(each) }));
  }

  #forSome(timesPerDay, act) {
    if (timesPerDay === Infinity) return this.#listed.forEach(act);
    const expected = (timesPerDay * this.#listed.length * this.#source.intervalMs) / DAY_MS;
    for (let left = Math.floor(expected + this.#draw()); left > 0; left--) {
      const place = Math.floor(this.#listed.length * this.#draw());
      act(this.#listed[place], place);
    }
  }

  #successorOf(goes) {
    if (!this.#absent) return this.#newConfiguration();
    const place = Math.floor(this.#absent.length * this.#draw());
    return this.#absent.splice(place, 1, goes)[0];
  }

  #list(configuration) {
    this.#change(configuration, { price_per_hour: this.#price(configuration), stock: this.#stock(configuration) });
  }

  #change({ offer }, state) {
    this.items.set(offer.identity, { ...(this.items.get(offer.identity) ?? offer), ...state });
    this.touched.add(offer.identity);
  }

  #newConfiguration = () => configurationOf(this.#source, this.#nextNumber++);
  #price = (configuration) => priceOf(this.#source, configuration, this.#day, this.#draw());
  #stock = (configuration) => stockOf(this.#source, configuration, this.#draw());
  #draw = () => chance(this.#source.seed, this.#draws++);
}

/**
 * Yields each poll from `startMs` to `untilMs`. One that failed has an `error`. A snapshot has the `items`, and the
 * identities that were `touched` since the last one. Both are overwritten by the next poll.
 */
export function* pollsOf(source, startMs, untilMs) {
  const listing = new Listing(source);
  const requests = Math.ceil(source.offers / 100);
  const phaseMs = Math.floor(MINUTE_MS * chance(source.seed));
  for (let count = 0; ; count++) {
    // A real poll starts a little after it is due.
    const elapsedMs = phaseMs + count * source.intervalMs + Math.floor(50 * chance(source.seed, count, 3));
    if (startMs + elapsedMs > untilMs) return;
    if (count > 0) listing.advance();
    if (isWorkerDown(elapsedMs)) continue;
    const atMs = startMs + elapsedMs;
    const poll = { atMs, finishedMs: atMs + Math.floor(requests * (100 + 100 * chance(count, 4))), requests };
    if (isApiDown(source, elapsedMs)) {
      yield { ...poll, error: { kind: 'server', message: 'The simulated API answered 503.' } };
    } else {
      yield { ...poll, items: listing.items, touched: listing.touched };
      listing.touched.clear();
    }
  }
}
