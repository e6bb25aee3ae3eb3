/** Guesses a mapping for a file that was refused, from the names of its fields and their first values. */
import { least } from 'd3-array';
import { FLAGS, NOTHING } from '../../mapping/cells/cells.ts';
import { readsAsNumber } from '../../mapping/cells/numbers.ts';
import { readsAsTime } from '../../mapping/cells/times.ts';
import { alternativesOf, COLUMNS, columnMeantBy } from '../../mapping/columns.ts';
import { headerName } from '../../mapping/inputs/csv-header.ts';
import { isMarketWord } from '../../mapping/rows/offers.ts';
import { fieldNamesIn, type Sample } from '../../mapping/sample.ts';
import type { Mapping } from '../../mapping/schema.ts';
import { BUILT_IN_CATALOGUE } from '../../model/catalogue/catalogue.ts';
import { REPLICA_STATES } from '../../model/cluster.ts';
import { statusReader } from '../../model/statuses.ts';
import { type Candidate, candidatesIn, findLists } from './candidates.ts';

/** What to add to the user's mapping. */
export interface Guess {
  columns?: string[];
  items?: string;
  where: string[];
  map: Map<string, string>;
  set: Map<string, string>;
  /** True if a file seems to be a single snapshot. */
  hasOneTime: boolean;
  /** The required columns that nothing was found for. */
  unfound: string[];
  /** The columns that the mapping, a field of the same name, or the guess fills. */
  filledColumns: string[];
}

/** The name of a price for an hour, and not of an extra, another market or a statistic. */
const MAIN_PRICE =
  /^(?!.*(spot|min|max|_p\d|bid|month|day|extra|disk|storage|cpu|memory|speed)).*(price|cost|usd|eur|rate|dph|cents|hourly|\$)/;
const MAX_WORDS_FOR_NO_PRICE = 5;

const filled = ({ values }: Candidate) => [...new Set(values)].filter((value) => value && !NOTHING.test(value));
const isFlag = (value: string) => FLAGS.has(value.toLowerCase());
const isCount = (value: string) => /^\d{1,4}([.,]\d+)?$/.test(value);
const isPrice = (value: string) => /^([A-Z]{0,3}\p{Sc}\s?|[A-Z]{3}\s)?\d[\d.,]*(\s?[\p{Sc}/]\D*|\s\D*)?$/u.test(value);
const isGpu = (value: string) => !readsAsNumber(value) && BUILT_IN_CATALOGUE.warningAbout(value) === null;
/** Many an id or a size reads as a spreadsheet's number of a day, and some as a time that is yet to come. */
const isTime = (value: string) => readsAsTime(value) && (!readsAsNumber(value) || /^(1\d{9}|20\d{6}$)/.test(value));
const literal = (value: string) => JSON.stringify(value);

/** Lists have words such as "Contact us" in the place of some prices. */
const wordsAmong = (price: Candidate) => filled(price).filter((value) => !isPrice(value));

function isPriceOrOnRequest(candidate: Candidate): boolean {
  const words = wordsAmong(candidate);
  const hasPrices = words.length < filled(candidate).length;
  return (
    MAIN_PRICE.test(candidate.words) && hasPrices && words.length <= MAX_WORDS_FOR_NO_PRICE && !/\d/.test(words.join())
  );
}

/** Of the places where the items could be, this takes the first in which the most columns are found. */
export function guessMapping(mapping: Mapping, sample: Sample): Guess {
  const own = new Guesser(mapping, sample).guess;
  const deeper = findLists(sample.answer)
    .filter(({ text }) => text !== mapping.items)
    .map(({ text, items }) => ({
      ...new Guesser({ ...mapping, items: text }, { ...sample, items }).guess,
      items: text,
    }));
  const foundNoItems = mapping.items && sample.items[0] === sample.answer;
  return least<Guess>(foundNoItems ? deeper : [own, ...deeper], ({ unfound }: Guess) => unfound.length) ?? own;
}

class Guesser {
  readonly guess: Guess = {
    where: [],
    map: new Map(),
    set: new Map(),
    hasOneTime: false,
    unfound: [],
    filledColumns: [],
  };
  readonly #candidates: Set<Candidate>;
  /** The columns that the user's mapping gives, or that a field of the same name does. */
  readonly #given: string[];

  constructor(mapping: Mapping, sample: Sample) {
    const names = fieldNamesIn(sample.items);
    const ownNames = names.map((name) => (sample.answer === undefined ? headerName(name) : name));
    const scalars = candidatesIn(sample, Boolean(mapping.items));
    const passed = ownNames.filter(
      (name, index) => COLUMNS[mapping.kind].all.includes(name) && scalars.some(({ text }) => text === names[index]),
    );
    this.#given = [...passed, ...Object.keys({ ...mapping.map, ...mapping.set })];
    // A replica's `status` or `node_id` may also serve as its state or its id.
    const used = passed.filter((name) => !['status', 'node_id', 'node_hostname', 'stock'].includes(name));
    this.#candidates = new Set(scalars.filter(({ text }) => !used.includes(ownNames[names.indexOf(text)] ?? '')));
    if (sample.lacksHeader) this.guess.columns = names;

    this.#guessTime();
    if (mapping.kind === 'offers') this.#guessOffers();
    else this.#guessReplicas();
    this.#take('region', /^(region|(geo)?location|zone|site)(_name|_code|_id)?$/);
    for (const candidate of this.#candidates) {
      const meant = columnMeantBy(candidate.words, mapping.kind);
      if (meant && !this.#has(meant) && candidate.words !== 'count') this.#map(meant, candidate);
    }
    this.guess.filledColumns = [...this.#given, ...this.guess.map.keys(), ...this.guess.set.keys()];
  }

  #guessTime(): void {
    // The items of one snapshot may each have been fetched at another moment, so a time that they share comes first.
    const candidates = [...this.#candidates].filter((each) => each.values[0] && isTime(each.values[0]));
    const time =
      candidates.find(({ isShared, words }) => isShared && words !== 'file' && !/updated/.test(words)) ?? candidates[0];
    if (this.#has('time')) return;
    if (time) this.#map('time', time);
    else this.guess.set.set('time', new Date().toJSON().slice(0, 10));
    this.guess.hasOneTime = !time || filled(time).length === 1;
  }

  #guessOffers(): void {
    const gpu = this.#takeGpu();
    if (!this.#has('gpu')) this.guess.unfound.push('gpu');
    const price =
      this.#find(MAIN_PRICE, isPrice) ??
      [...this.#candidates].find(isPriceOrOnRequest) ??
      this.#find(/price|cost|usd|^min$/, isPrice) ??
      this.#find(/^column/, (value) => isPrice(value) && /\D/.test(value));
    if (price && !this.#has('price_per_hour')) this.#mapPrice(price);
    if (!this.#has('price_per_hour')) this.guess.unfound.push('price_per_hour');
    // Lists of machines also have those with no GPU, and those with no price.
    for (const each of [gpu, price]) if (each?.values.includes('')) this.guess.where.push(each.operand);
    if (price) this.guess.where.push(...wordsAmong(price).map((word) => `${price.operand} != ${literal(word)}`));

    this.#take('provider', /^(provider|vendor|cloud|source|seller)(_name|_id)?$/, (value) => !value.includes('/'));
    this.#take('cloud_id', /^(id|offer_id|sku|instance(_type|_name)?)$/);
    this.#guessMarket();
    const stock = this.#find(/stock|availab|free/, (value) => isFlag(value) || isCount(value));
    if (this.#given.includes('in_stock')) return;
    if (!stock || stock.values.includes('')) this.guess.set.set('in_stock', 'unknown');
    else this.guess.map.set('in_stock', filled(stock).some(isCount) ? `${stock.operand} > 0` : stock.text);
  }

  #takeGpu(): Candidate | undefined {
    this.#take(
      'gpu_count',
      /^(gpus|count|num(ber)?_(of_)?gpus|n_?gpus|(.*_)?(gpus?|accel|accelerators?)_(count|num|number|qty|quantity))$/,
      isCount,
    );
    this.#take('gpu_memory_gb', /^(vram|gpu_(mem|memory|ram|vram))(_gi?_?b)?$/, (value) =>
      /^\d{1,3}(\.\d+)?\s*(gi?b)?$/i.test(value),
    );
    if (this.#has('gpu')) return undefined;
    const known = [...this.#candidates].filter((each) => filled(each).slice(0, 20).some(isGpu));
    const gpu =
      known.find(({ words }) => /gpu|accelerator|model/.test(words)) ??
      known[0] ??
      this.#find(/^(gpu|accelerator|model)(_type|_name)?$/);
    if (gpu) this.#map('gpu', gpu);
    return gpu;
  }

  #mapPrice(price: Candidate): void {
    const column = /per_gpu|gpu_(hour|hr|price)/.test(price.words) ? 'price_per_gpu_hour' : 'price_per_hour';
    this.#map(column, price, /cents/.test(price.words) ? `${price.operand} / 100` : price.text);
    if (!this.#has('currency') && /(^|_)eur(o|_|$)|€/.test(price.words)) this.guess.set.set('currency', 'EUR');
    if (!this.#has('currency') && /(^|_)gbp(_|$)|£/.test(price.words)) this.guess.set.set('currency', 'GBP');
  }

  #guessMarket(): void {
    if (this.#has('market')) return;
    const market = [...this.#candidates].find((each) => filled(each).some(isMarketWord));
    const spot = this.#find(/^(is_)?(spot|preemptible|interruptible)$/, (value) => /^(true|false|0|1)$/i.test(value));
    if (!market && spot) this.#map('market', spot, `${spot.operand} ? "spot" : "on_demand"`);
    if (!market) return;
    this.#map('market', market);
    const known = filled(market).filter(isMarketWord);
    if (known.length < filled(market).length)
      this.guess.where.push(`${market.operand} in [${known.map(literal).join(', ')}]`);
  }

  #guessReplicas(): void {
    this.#takeGpu();
    this.#take('replica_id', /^(replica|node|host|hostname|server|machine|instance|pod)(_id|_name)?$/);
    this.#take('replica_id', /^(id|name|node_hostname)$/);
    if (!this.#has('replica_id')) this.guess.unfound.push('replica_id');
    this.#take('cluster', /^(cluster_name|pool|partition|group|service|deployment)$/);
    if (!this.#has('cluster') && !this.#has('cluster_id')) this.guess.set.set('cluster', 'cluster');

    if (this.#has('state')) return;
    const state = this.#find(/status|state|health|^(is_)?(ok|up|ready|online)$/);
    if (state) this.#map('state', state, stateExpression(state));
    else this.guess.unfound.push('state');
  }

  #has(column: string): boolean {
    const { map, set } = this.guess;
    return alternativesOf(column).some((each) => this.#given.includes(each) || map.has(each) || set.has(each));
  }

  /** Returns the first field that has such a name, and only such values. */
  #find(name: RegExp, fits: (value: string) => boolean = () => true): Candidate | undefined {
    return [...this.#candidates].find(
      (each) => name.test(each.words) && filled(each).length > 0 && filled(each).every(fits),
    );
  }

  #take(column: string, name: RegExp, fits?: (value: string) => boolean): void {
    const candidate = this.#has(column) ? undefined : this.#find(name, fits);
    if (candidate) this.#map(column, candidate);
  }

  #map(column: string, candidate: Candidate, text = candidate.text): void {
    this.guess.map.set(column, text);
    this.#candidates.delete(candidate);
  }
}

/** A word whose meaning is not certain becomes `unknown` in the table, for the user to fill in. */
function stateExpression(state: Candidate): string {
  const words = filled(state).slice(0, 20);
  const ownState = (word: string) => REPLICA_STATES.find((each) => each === word.toLowerCase());
  if (words.every(ownState)) return state.text;
  if (words.every((word) => /^(true|false|0|1)$/i.test(word))) return `${state.operand} ? "up" : "down"`;
  const meaningOf = (word: string) => ownState(word) ?? ownState(statusReader()(word)) ?? 'unknown';
  return `$lookup({${words.map((word) => `${literal(word)}: "${meaningOf(word)}"`).join(', ')}}, ${state.operand})`;
}
