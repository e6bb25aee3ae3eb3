/**
 * Compiles JSONata so that no expression can hang or exhaust the process. JSONata's own limits are looked at only
 * between two steps, so they miss a pattern that backtracks, and a text that doubles in length at each step.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';
import jsonata from 'jsonata';
import { formatDuration } from '../../model/duration.ts';
import { decimal } from '../../model/format.ts';
import { fields, isFields } from '../../model/values.ts';
import { LimitError } from '../errors.ts';
import {
  MAX_EXPRESSION_DEPTH,
  MAX_JSON_LENGTH,
  MAX_LIST_LENGTH,
  MAX_MADE_LENGTH,
  MAX_RANGE_LENGTH,
  PATTERN_TIMEOUT_MS,
} from '../limits.ts';

declare module 'jsonata' {
  interface Expression {
    assign(
      name: symbol,
      hook: (step: ExprNode, input: unknown, environment: Environment, result: unknown) => unknown,
    ): void;
  }
}

/** JSONata calls the function of this name after each step, and waits for it. */
const AFTER_EACH_STEP = Symbol.for('jsonata.__evaluate_exit');
const LONG_TEXT_LENGTH = 100;
const MAX_TURN_MS = 50;
const MAX_REMEMBERED_LENGTH = 1000;
const MAX_REMEMBERED_MATCHES = 10_000;

const TOO_MUCH = `it makes over ${decimal(MAX_MADE_LENGTH, 0)} characters and numbers`;
const TOO_LONG_LIST = `it makes a list of over ${decimal(MAX_LIST_LENGTH, 0)} values`;
const LIMITS_BY_CODE: Record<string, string> = {
  D1011: `it goes more than ${decimal(MAX_EXPRESSION_DEPTH, 0)} steps deep`,
  D1012: 'it takes too long',
  D2014: TOO_LONG_LIST,
  D2015: TOO_LONG_LIST,
  D2016: TOO_MUCH,
};

/** Throws JSONata's own error, which is a plain object with a message, if the text is no expression. */
export function compile(text: string, timeoutMs: number): jsonata.Expression {
  const expression = jsonata(text, {
    timeout: timeoutMs,
    stack: MAX_EXPRESSION_DEPTH,
    sequence: MAX_LIST_LENGTH,
    RegexEngine: new Proxy(RegExp, { construct: (_, [pattern]) => new TimedPattern(pattern) }),
  });
  expression.assign(AFTER_EACH_STEP, (step, _input, environment, result) => {
    checkSize(step, environment, result);
    return shareProcess();
  });
  expression.registerFunction('join', join, '<a<s>s?:s>');
  expression.registerFunction('distinct', distinct, '<x:x>');
  return expression;
}

/** Returns the limit that an error of an evaluation tells of, as a clause. Other errors concern only their item. */
export function limitIn(error: unknown): string | undefined {
  if (error instanceof LimitError) return error.message;
  if (error instanceof RangeError) return 'it makes a value that is too large';
  const { code, error: cause } = fields(error);
  // `$eval` wraps the error of what it evaluates.
  return LIMITS_BY_CODE[String(code)] ?? (cause ? limitIn(cause) : undefined);
}

let turnStartedMs = 0;

/** JSONata never leaves the queue of promises by itself, so timers and sockets would wait until it had finished. */
function shareProcess(): Promise<void> | undefined {
  if (performance.now() - turnStartedMs < MAX_TURN_MS) return undefined;
  return nextTurn().then(() => {
    turnStartedMs = performance.now();
  });
}

/** Each evaluation has a timestamp object of its own, by which its steps are told from those of others. */
const madeLengths = new WeakMap<Date, number>();
const TEXT_MAKING_STEPS = new Set(['binary', 'function', 'template', 'apply']);

function checkSize(step: jsonata.ExprNode, { timestamp }: jsonata.Environment, result: unknown): void {
  const isRange = step.value === '..' && Array.isArray(result);
  const isLongText =
    typeof result === 'string' && result.length >= LONG_TEXT_LENGTH && TEXT_MAKING_STEPS.has(step.type);
  if (isRange && result.length > MAX_RANGE_LENGTH)
    throw new LimitError(`it has a range of over ${decimal(MAX_RANGE_LENGTH, 0)} numbers`);
  if (isRange || isLongText) {
    const total = (madeLengths.get(timestamp) ?? 0) + result.length;
    if (total > MAX_MADE_LENGTH) throw new LimitError(TOO_MUCH);
    madeLengths.set(timestamp, total);
  } else if (step.type !== 'name' && step.type !== 'variable' && sizeOf(result) > MAX_JSON_LENGTH) {
    throw new LimitError('it makes a value that is too large');
  }
}

/** Every step makes a small list, and measuring that again costs less than remembering it. */
const MIN_REMEMBERED_SIZE = 200;
const sizes = new WeakMap<object, number>();

/** Returns roughly the length of a value as JSON. A value that holds another many times is small only in memory. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length + 1;
  if (typeof value !== 'object' || value === null || '_jsonata_lambda' in value) return 1;
  let size = sizes.get(value);
  if (size !== undefined) return size;
  size = 1;
  for (const part of Object.values(value)) size += sizeOf(part);
  if (size > MIN_REMEMBERED_SIZE) sizes.set(value, size);
  return size;
}

/** JSONata's own `$join` would make the whole text before its length could be checked. */
function join(texts: string[] | undefined, separator = ''): string | undefined {
  if (texts && sizeOf(texts) + texts.length * separator.length > MAX_MADE_LENGTH) throw new LimitError(TOO_MUCH);
  return texts?.join(separator);
}

/** JSONata's own `$distinct` compares each value with every other, in one step that cannot be interrupted. */
function distinct(list: unknown): unknown {
  if (!Array.isArray(list)) return list;
  const keyOf = (value: unknown) =>
    isFields(value) ? JSON.stringify(Object.entries(value).sort()) : JSON.stringify(value);
  const values = [...new Map(list.map((value) => [keyOf(value), value])).values()];
  // What a path gives is marked as a sequence, and a sequence of one value stands for that value.
  return 'sequence' in list && values.length === 1 ? values[0] : values;
}

const timedCall = new Script('call()');
let timedContext: object | undefined;
/** A timed call starts a thread, which takes far longer than a match, and most texts come many times. */
const matches = new Map<string, RegExpExecArray | null>();

/** The timeout of a script is the only thing in Node that can interrupt a match. */
class TimedPattern extends RegExp {
  override exec(text: string): RegExpExecArray | null {
    const key = `${this.lastIndex} ${this} ${text}`;
    let match = matches.get(key);
    if (match === undefined) {
      match = this.#timedMatch(text);
      if (matches.size === MAX_REMEMBERED_MATCHES) matches.clear();
      if (key.length < MAX_REMEMBERED_LENGTH) matches.set(key, match);
    }
    this.lastIndex = match ? match.index + match[0].length : 0;
    return match;
  }

  #timedMatch(text: string): RegExpExecArray | null {
    timedContext ??= createContext();
    Object.assign(timedContext, { call: () => super.exec(text) });
    try {
      return timedCall.runInContext(timedContext, { timeout: PATTERN_TIMEOUT_MS });
    } catch {
      throw new LimitError(`its pattern /${this.source}/ takes over ${formatDuration(PATTERN_TIMEOUT_MS)} on one text`);
    }
  }
}
