import type jsonata from 'jsonata';
import { type Fields, fields, isFields, printable } from '../../model/values.ts';
import { LimitError } from '../errors.ts';
import { ANSWER_TIMEOUT_MS, ITEM_TIMEOUT_MS, MEAN_ITEM_TIMEOUT_MS } from '../limits.ts';
import { compile, limitIn } from './jsonata.ts';
import { findReads, type Reads } from './reads.ts';
import { RememberedValues } from './remembered.ts';

const MAX_MESSAGE_LENGTH = 200;

/** What an expression can use besides its item, each under its name with a `$`. */
export interface Variables {
  file?: string;
  path?: string;
  answer?: unknown;
  parent?: Fields;
  key?: string;
}

/** An expression failed on one item. The message is a sentence that names the expression. */
export class FormulaError extends Error {}

/** What a mapping says for one of its keys or columns: the name of a field, or else an expression. */
export class Formula {
  /** The key or the column that it is for. */
  readonly name: string;
  readonly text: string;
  /** This says why the text can only be the name of a field, if it is no expression. */
  readonly syntaxError: string | undefined;
  readonly reads: Reads;
  /** True if it has one value for all the items of an answer, as `$answer.date` has. */
  readonly isSameForAllItems: boolean;
  /** True if the text can stand for nothing but the field of that name. */
  readonly isOnlyName: boolean;

  readonly #expression: jsonata.Expression | undefined;
  readonly #remembered: RememberedValues;
  /** What is left of the time that all its evaluations together may take. */
  #allowanceMs: number;

  /** `items` and the keys of paging are for a whole answer. */
  constructor(name: string, text: string, isForAnswer = false) {
    this.name = name;
    this.text = text;
    try {
      this.#expression = compile(text, isForAnswer ? ANSWER_TIMEOUT_MS : ITEM_TIMEOUT_MS);
    } catch (error) {
      this.syntaxError = sentenceOf(error);
    }
    this.#allowanceMs = isForAnswer ? Number.POSITIVE_INFINITY : 2 * ITEM_TIMEOUT_MS;
    this.reads = findReads(this.#expression?.ast() ?? { type: 'name', value: text });
    this.#remembered = new RememberedValues(this.reads);

    const { paths, variables, usesWholeItem } = this.reads;
    const usesPlace = variables.has('parent') || variables.has('key');
    this.isSameForAllItems = !usesWholeItem && !usesPlace && paths.every(({ root }) => root === 'answer');
    this.isOnlyName = paths[0]?.names[0] === text;
  }

  /** Returns true if the item's field of this name is the value, so that nothing need be evaluated. */
  isFieldOf(item: unknown): item is Fields {
    return isFields(item) && (this.isOnlyName || Object.hasOwn(item, this.text));
  }

  fieldOf(item: Fields): unknown {
    return Object.hasOwn(item, this.text) ? item[this.text] : undefined;
  }

  /** Throws `FormulaError` for a fault of this item, and `LimitError` if the expression must not run again. */
  async valueFor(item: unknown, variables: Variables): Promise<unknown> {
    if (this.isFieldOf(item)) return this.fieldOf(item);
    return this.#remembered.valueFor(item, () => this.#evaluate(item, variables));
  }

  async #evaluate(item: unknown, variables: Variables): Promise<unknown> {
    const startedMs = performance.now();
    try {
      if (this.#allowanceMs < 0) throw new LimitError(`it takes over ${MEAN_ITEM_TIMEOUT_MS} ms for each item`);
      return await this.#expression?.evaluate(item, variables);
    } catch (error) {
      const limit = limitIn(error);
      if (limit) throw new LimitError(`The expression ${this} was stopped, as ${limit}.`);
      throw new FormulaError(`${this.#quoted()} fails. ${sentenceOf(error)}`);
    } finally {
      this.#allowanceMs += MEAN_ITEM_TIMEOUT_MS - (performance.now() - startedMs);
    }
  }

  toString(): string {
    return `${this.#quoted()} for ${this.name}`;
  }

  #quoted(): string {
    return JSON.stringify(
      this.text.length > MAX_MESSAGE_LENGTH ? `${this.text.slice(0, MAX_MESSAGE_LENGTH)}…` : this.text,
    );
  }
}

/** JSONata's errors are plain objects, whose messages can quote values from outside. */
function sentenceOf(error: unknown): string {
  const message = String(fields(error).message ?? 'It gives no reason');
  return `${printable(message.slice(0, MAX_MESSAGE_LENGTH)).replace(/\.$/, '')}.`;
}
