/** Most expressions read a field or two whose values come again and again, and a look-up takes far less time than JSONata. */
import { isFields } from '../../model/values.ts';
import type { Reads } from './reads.ts';

const MAX_VALUES = 10_000;
const MAX_TEXT_LENGTH = 1000;

/** The result of each of these depends on its arguments alone. */
const PLAIN_FUNCTIONS = new Set([
  'exists',
  'lookup',
  'not',
  'boolean',
  'number',
  'round',
  'floor',
  'ceil',
  'abs',
  'string',
  'length',
  'contains',
  'lowercase',
  'uppercase',
  'trim',
  'substring',
  'substringBefore',
  'substringAfter',
  'split',
  'replace',
  'match',
]);

const isSingle = (value: unknown) => value === null || (typeof value !== 'object' && typeof value !== 'function');

/** Keeps the values that one expression has had, by the fields that it read. */
export class RememberedValues {
  /** This is undefined if the expression may depend on anything but some fields of its item. */
  readonly #names: string[] | undefined;
  readonly #values = new Map<string, unknown>();

  constructor({ paths, variables, usesWholeItem }: Reads) {
    const isPlain = !usesWholeItem && [...variables].every((name) => PLAIN_FUNCTIONS.has(name));
    this.#names = isPlain ? [...new Set(paths.flatMap(({ names }) => names[0] ?? []))] : undefined;
  }

  /** Calls `evaluate` unless an earlier item had the same fields. A failure is not kept. */
  async valueFor(item: unknown, evaluate: () => Promise<unknown>): Promise<unknown> {
    const key = this.#keyOf(item);
    if (key === undefined) return evaluate();
    if (this.#values.has(key)) return this.#values.get(key);

    const value = await evaluate();
    if (this.#values.size === MAX_VALUES) this.#values.clear();
    if (isSingle(value) && key.length + String(value).length <= MAX_TEXT_LENGTH) this.#values.set(key, value);
    return value;
  }

  #keyOf(item: unknown): string | undefined {
    if (!this.#names || !isFields(item)) return undefined;
    const values = this.#names.map((name) => item[name]);
    if (!values.every(isSingle)) return undefined;
    // A text is marked by a list, so that it differs from the number, the null or the missing field that it spells.
    return JSON.stringify(values.map((value) => (typeof value === 'string' ? [value] : String(value))));
  }
}
