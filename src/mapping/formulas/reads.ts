/** Finds out from an expression's syntax tree which fields it reads, as JSONata takes a missing one for no mistake. */
import { type Fields, fields, isFields, listOfFields } from '../../model/values.ts';

/** The way to a field, from the item, `$answer` or `$parent`. A list on the way stands for each of its entries. */
export interface FieldPath {
  root: 'item' | 'answer' | 'parent';
  names: string[];
}

export interface Reads {
  paths: FieldPath[];
  /** The paths that are tested with `$exists`, or stand before `??`. */
  tested: FieldPath[];
  /** The texts that a path is compared with, or that are the keys of a table in which it is looked up. */
  comparisons: { path: FieldPath; words: string[] }[];
  /** The paths that are calculated with, or are compared with a number. */
  operands: FieldPath[];
  /** The names of the variables that are used, without their `$`. */
  variables: Set<string>;
  /** True if the item is used in a way that names no field, as in `$keys($)`. */
  usesWholeItem: boolean;
}

/** These functions hand each entry of their first argument to their second. */
const LIST_FUNCTIONS = ['map', 'filter', 'single'];
const ARITHMETIC = ['+', '-', '*', '/', '%'];
const ITEM: FieldPath = { root: 'item', names: [] };

export function findReads(tree: unknown): Reads {
  const finder = new ReadFinder();
  finder.visit(tree, ITEM);
  return finder.reads;
}

class ReadFinder {
  readonly reads: Reads = {
    paths: [],
    tested: [],
    comparisons: [],
    operands: [],
    variables: new Set(),
    usesWholeItem: false,
  };
  #bound = new Map<unknown, FieldPath | undefined>([
    ['$', ITEM],
    ['answer', { root: 'answer', names: [] }],
    ['parent', { root: 'parent', names: [] }],
  ]);

  /** `context` is what a bare name is a field of. Returns the field that the node stands for, if that can be told. */
  visit(tree: unknown, context: FieldPath | undefined): FieldPath | undefined {
    if (Array.isArray(tree)) for (const part of tree) this.visit(part, context);
    if (!isFields(tree)) return undefined;
    const result = this.#visitNode(tree, context);
    for (const { expr } of [...listOfFields(tree.stages), ...listOfFields(tree.predicate)]) this.visit(expr, result);
    if (!tree.group) return result;
    this.visit(fields(tree.group).lhs, result);
    return undefined;
  }

  #visitNode(node: Fields, context: FieldPath | undefined): FieldPath | undefined {
    switch (node.type) {
      case 'name': {
        const path = context && { root: context.root, names: [...context.names, String(node.value)] };
        if (path) this.reads.paths.push(path);
        return path;
      }
      case 'path':
        return listOfFields(node.steps).reduce((path, step) => this.#visitStep(step, path), context);
      case 'variable': {
        const path = node.value === '' ? context : this.#bound.get(node.value);
        this.reads.variables.add(String(node.value));
        this.reads.usesWholeItem ||= path === ITEM || node.value === 'eval';
        return path;
      }
      case 'wildcard':
      case 'descendant':
        this.reads.usesWholeItem ||= context === ITEM;
        return undefined;
      // What these two reach cannot be told from their place.
      case 'parent':
      case 'transform':
        this.reads.usesWholeItem = true;
        return undefined;
      case 'block':
        return this.#inScope(() =>
          listOfFields(node.expressions)
            .map((each) => this.visit(each, context))
            .at(-1),
        );
      case 'bind': {
        const path = this.visit(node.rhs, context);
        this.#bound.set(fields(node.lhs).value, path);
        return path;
      }
      case 'sort':
        for (const { expression } of listOfFields(node.terms)) this.visit(expression, context);
        return context;
      case 'function':
        return this.#visitCall(node, context);
      case 'lambda':
        return this.#visitLambda(node, context, undefined);
      case 'binary':
        return this.#visitOperator(node, context);
      default: {
        const { stages: _stages, predicate: _predicate, group: _group, ...parts } = node;
        this.visit(Object.values(parts), context);
        return undefined;
      }
    }
  }

  /** A step such as `plans@$plan` gives its field a name, and leaves the path where it was. */
  #visitStep(step: Fields, context: FieldPath | undefined): FieldPath | undefined {
    if (!step.focus) return this.visit(step, context);
    this.#bound.set(step.focus, this.#visitNode(step, context));
    for (const { expr } of listOfFields(step.stages)) this.visit(expr, context);
    return context;
  }

  #visitCall(node: Fields, context: FieldPath | undefined): undefined {
    const name = String(fields(node.procedure).value);
    const [first, second, ...rest] = listOfFields(node.arguments);
    this.visit([node.procedure, ...rest], context);
    // A function that lacks an argument takes the context for it.
    const lacksArgument = name === 'lookup' ? !second : !first && name !== 'now' && name !== 'millis';
    this.reads.usesWholeItem ||= lacksArgument && context === ITEM;

    const firstPath = this.visit(first, context);
    if (name === 'exists' && firstPath) this.reads.tested.push(firstPath);
    if (second?.type === 'lambda' && LIST_FUNCTIONS.includes(name))
      return this.#visitLambda(second, context, firstPath);
    const secondPath = this.visit(second, context);
    if (name === 'lookup') this.#noteComparison(secondPath, first);
    return undefined;
  }

  #visitLambda(node: Fields, context: FieldPath | undefined, firstArgument: FieldPath | undefined): undefined {
    this.#inScope(() => {
      for (const [index, { value }] of listOfFields(node.arguments).entries())
        this.#bound.set(value, index === 0 ? firstArgument : undefined);
      this.visit(node.body, context);
    });
    return undefined;
  }

  #visitOperator({ value, lhs, rhs }: Fields, context: FieldPath | undefined): undefined {
    const left = this.visit(lhs, context);
    const right = this.visit(rhs, context);
    const hasNumber = [lhs, rhs].some((side) => fields(side).type === 'number');
    const isNumeric = ARITHMETIC.includes(String(value)) || (hasNumber && /^[<>]/.test(String(value)));
    for (const path of isNumeric ? [left, right] : []) if (path) this.reads.operands.push(path);
    if (value !== '=' && value !== '!=' && value !== 'in') return;
    this.#noteComparison(left, rhs);
    this.#noteComparison(right, lhs);
  }

  #noteComparison(path: FieldPath | undefined, other: unknown): void {
    const words = wordsIn(fields(other));
    if (path && words.length > 0) this.reads.comparisons.push({ path, words });
  }

  #inScope<Result>(visit: () => Result): Result {
    const outer = this.#bound;
    this.#bound = new Map(outer);
    const result = visit();
    this.#bound = outer;
    return result;
  }
}

/** Returns the words of a text, of a list of texts, or of a table's keys. */
function wordsIn({ type, value, expressions, lhs }: Fields): string[] {
  if (type === 'string') return [String(value)];
  if (type !== 'unary') return [];
  const keys = Array.isArray(lhs) ? lhs.flatMap((pair) => listOfFields(pair).slice(0, 1)) : [];
  return [...listOfFields(expressions), ...keys].flatMap(wordsIn);
}
