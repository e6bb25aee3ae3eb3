/** Notes the items that one reading translated, so that the next translates only those that have changed. */
import type { Translate } from '../collectors/collector.ts';
import type { Offer } from '../model/offer.ts';
import { isRejection, type Rejection } from '../model/snapshot.ts';
import { isFields } from '../model/values.ts';
import { copyOf } from './read.ts';

interface Translation {
  translate: unknown;
  inputs: unknown[];
  result: Offer | Rejection;
}

export class Translations {
  readonly #inOrder: Translation[] = [];
  readonly #placesByIdentity = new Map<string, number>();
  readonly #isWanted: () => boolean;

  /** Once `isWanted` says no, nothing is noted, and what was noted is dropped. */
  constructor(isWanted = () => true) {
    this.#isWanted = isWanted;
  }

  /**
   * Returns the `reusing` of one reading. Any key made of a whole item would cost half as much as translating it. But a
   * list mostly keeps its order, so each item is compared with the one that followed its predecessor the last time.
   */
  reusing(earlier = new Translations()) {
    let nextPlace = 0;
    return <Inputs extends unknown[]>(translate: Translate<Inputs>): Translate<Inputs> => {
      function fittingAt(place: number, inputs: Inputs): Translation | undefined {
        const known = earlier.#inOrder[place];
        return known?.translate === translate && isSameJson(known.inputs, inputs) ? known : undefined;
      }

      function translateAnew(inputs: Inputs): Translation {
        const result = translate(...inputs);
        if (!isRejection(result)) nextPlace = earlier.#placesByIdentity.get(result.identity) ?? nextPlace;
        // An item that has only moved keeps its old objects, as new ones are cheap only if they are dropped at once.
        return fittingAt(nextPlace, inputs) ?? lastingCopy(translate, inputs, result);
      }

      return (...inputs) => {
        const translation = fittingAt(nextPlace, inputs) ?? translateAnew(inputs);
        nextPlace++;
        if (this.#isWanted()) this.#add(translation);
        else if (this.#inOrder.length > 0) this.#clear();
        return translation.result;
      };
    };
  }

  #add(translation: Translation): void {
    const { result } = translation;
    if (!isRejection(result)) this.#placesByIdentity.set(result.identity, this.#inOrder.length);
    this.#inOrder.push(translation);
  }

  #clear(): void {
    this.#inOrder.length = 0;
    this.#placesByIdentity.clear();
  }
}

/** The list of inputs is copied for the same reason as the offer. Otherwise every parsed item would await a full collection. */
function lastingCopy(translate: unknown, inputs: unknown[], result: Offer | Rejection): Translation {
  return { translate, inputs: inputs.slice(), result: isRejection(result) ? result : copyOf(result) };
}

/** Deeper values count as different, so that no answer can overflow the stack. */
const MAX_DEPTH = 32;

/** The order of fields counts, and what is not JSON is never the same. `isDeepStrictEqual` is slower than translating. */
function isSameJson(a: unknown, b: unknown, depth = 0): boolean {
  if (typeof a !== 'object' || a === null) return typeof a !== 'function' && Object.is(a, b);
  // An object that the collector passes again may have been changed in the meantime, and its old state is lost.
  if (a === b || depth === MAX_DEPTH) return false;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) if (!isSameJson(a[at], b[at], depth + 1)) return false;
    return true;
  }
  if (!isPlain(a) || !isPlain(b)) return false;
  const names = Object.keys(b);
  let at = 0;
  for (const name in a) if (name !== names[at++] || !isSameJson(a[name], b[name], depth + 1)) return false;
  return at === names.length;
}

const isPlain = (value: unknown): value is Record<string, unknown> => isFields(value) && value.constructor === Object;
