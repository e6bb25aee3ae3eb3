/** Reads the ways in which people write a currency. The codes, names and signs are those that `Intl` knows. */
import { groupBy } from '../../model/groups.ts';

/** Some markets for GPUs quote their prices in these tokens, which have no ISO code. */
const TOKENS = ['AKT', 'BTC', 'ETH', 'TAO', 'USDC', 'USDT'];

/** Many currencies are written `$` or `£`. With no other word on the currency, these are the ones that are meant. */
const OTHER_NAMES = {
  USD: ['$', 'dollar', '$US', 'USD$'],
  GBP: ['£', 'pound', 'sterling', 'pound sterling'],
  AUD: ['A$'],
  CAD: ['C$'],
  CNY: ['yuan', 'RMB', 'renminbi'],
  JPY: ['yen'],
  KRW: ['₩'],
  SGD: ['S$'],
  TWD: ['NT$'],
};

/** The pattern finds the text before and after a number. The dot of `Rs.200` is no decimal point, so that does not match. */
const AROUND_NUMBER = /^([^\d.,+-]*)(?!(?<=\p{L})\.)([\d.,+-](?:.*\d)?)(\D*)$/su;

const keyOf = (text: string) => text.normalize('NFKC').toLowerCase().replace(/[\s.]/g, '');

/** Returns the sign that a currency has at home, such as `$` in Canada. */
function signOf(currency: string): string {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'narrowSymbol' });
  return keyOf(format.formatToParts(1).find(({ type }) => type === 'currency')?.value ?? currency);
}

/** Takes from a price what the name of its column already says, as in `$2.49/hr`. Any other period is refused. */
export function withoutPeriod(cell: string, column: string): string {
  const price = cell.replace(/(\/|\bper\b|\ban\b|(?<=gpu)[ -])\s?(h|hr|hour)\.?$/i, '').trimEnd();
  return column === 'price_per_gpu_hour' ? price.replace(/(\/|\bper\b)\s?gpu$/i, '').trimEnd() : price;
}

class Currencies {
  readonly #codesBySign = groupBy(Intl.supportedValuesOf('currency'), signOf);
  readonly #codeByName = new Map<string, string>();

  constructor() {
    const englishNames = new Intl.DisplayNames('en', { type: 'currency' });
    for (const [sign, codes] of this.#codesBySign) {
      // A sign of plain letters could be something else, as the K of `2K` is.
      const isUnmistakable = codes.length === 1 && /[^a-z]/.test(sign);
      for (const code of codes) {
        const withCountry = code.slice(0, 2) + sign;
        this.#addNames(code, [code, englishNames.of(code) ?? code, withCountry]);
        if (isUnmistakable) this.#addNames(code, [sign]);
      }
    }
    for (const token of TOKENS) this.#addNames(token, [token]);
    for (const [code, names] of Object.entries(OTHER_NAMES)) this.#addNames(code, names);
  }

  /** Returns the code that a code, a name or a sign stands for by itself. */
  codeOf(text: string): string | undefined {
    const key = keyOf(text);
    return this.#codeByName.get(key) ?? this.#codeByName.get(key.replace(/s$/, ''));
  }

  canStandFor(text: string, code: string): boolean {
    return this.codeOf(text) === code || (this.#codesBySign.get(keyOf(text)) ?? []).includes(code);
  }

  /** Parts a price such as `US$2.00` or `2,00 €` into its number and the signs or codes around that. */
  splitPrice(cell: string): { number: string; signs: string[] } {
    const [, before = '', number = cell, after = ''] = AROUND_NUMBER.exec(cell) ?? [];
    const signs = [before.trim(), after.trim()].filter(Boolean);
    const areKnown = signs.every((sign) => this.codeOf(sign) || this.#codesBySign.has(keyOf(sign)));
    return areKnown ? { number, signs } : { number: cell, signs: [] };
  }

  #addNames(code: string, names: string[]): void {
    for (const name of names) this.#codeByName.set(keyOf(name), code);
  }
}

let known: Currencies | undefined;

/** Asking `Intl` about every currency takes longer than reading a usual price list, so it is done once, when first needed. */
export function currencies(): Currencies {
  known ??= new Currencies();
  return known;
}
